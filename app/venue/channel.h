/* A channel: one output of a venue at the size at which it is drawn, or a tile of it. A plain window or image is the
 * one channel of no venue. still_picture_desc turns a channel into a picture, and output_picture draws that. */
#pragma once

#include "venue/venue.h"

struct channel {
    struct venue *venue; /* may be NULL */
    int index;           /* among its outputs */
    int width, height;   /* of the whole output */
    struct rectangle tile; /* the part to draw, which is the size of the target; zeroes for all of it */
    int samples;           /* rays along each side of a pixel, which the output pass averages; 0 means 1 */
};

/* How the output shows the eyes. Never STEREO_VENUE. */
enum stereo channel_stereo(const struct channel *channel, const struct scene *scene);

/* One view, or those for the left and the right eye, cut down to what the tile needs. Returns how many. */
int channel_views(const struct channel *channel, const struct scene *scene, struct view views[2]);

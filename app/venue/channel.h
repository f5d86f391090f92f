/* A channel: one output of a venue at the size at which it is drawn, or a tile of it. A plain window or image is the
 * one channel of no venue. picture_describe turns a channel into a picture, and output_picture draws that. */
#pragma once

#include "scene/stereo.h"
#include "venue/venue.h"

enum { CHANNEL_MOST_SAMPLES = 4 };

struct channel {
    struct venue *venue;   /* may be NULL */
    int index;             /* among its outputs */
    int width, height;     /* of the whole output */
    struct rectangle tile; /* the part to draw, which is the size of the target; zeroes for all of it */
    int samples;           /* rays along each side of a pixel, which the output pass averages; 0 means 1 */
};

/* An output's channel in a whole picture of this size. */
struct channel channel_in_whole(struct venue *venue, int index, int width, int height);

/* With no venue, a plain one. */
const struct output *channel_output(const struct channel *channel);

/* How the output shows the eyes. Never STEREO_VENUE. */
enum stereo channel_stereo(const struct channel *channel, const struct scene *scene);
/* Whose the first or the second view is: -1 for the left eye, 1 for the right, 0 for between them. */
int channel_side(const struct channel *channel, const struct scene *scene, int index);

/* One view, or those for the left and the right eye, cut down to what the tile needs. Returns how many. */
int channel_views(const struct channel *channel, const struct scene *scene, struct view views[2]);
/* The same for any side. */
struct view channel_view(const struct channel *channel, const struct scene *scene, int side);
/* What the overlay is laid out in: the same for all of a venue's outputs and their tiles. Its pixels are square. */
struct view channel_front_view(const struct channel *channel, const struct scene *scene, int side);

/* Whether the first output of the venue, which may be NULL, is drawn in curved views. */
bool channels_are_curved(struct venue *venue, const struct scene *scene);
/* Whether any output of the venue, which may be NULL, is in quad-buffer stereo. */
bool channels_need_quad_buffer(struct venue *venue, const struct scene *scene);

static inline int channel_samples(const struct channel *channel)
{
    return MAX(channel->samples, 1);
}

/* Puts the scene in a venue. The camera's target stands in the middle of the front wall, or on the dome, and the viewer
 * takes the camera's place. Where the wall is narrower than camera.fov, the scene shrinks until that much fits it. */
#pragma once

#include "venue/venue.h"

/* A room has no zoom lens, so a narrow camera.fov becomes a closer camera. The views below are of a scene whose camera
 * has been through this. With no venue, it changes nothing. */
struct camera staging_camera(const struct venue *venue, struct camera camera);

/* One eye's view of an output, in the room of scene/view.h and in square pixels. `side` is -1 for the left eye, 1 for
 * the right and 0 for between them. For a mesh it is the dome master, and is as large as `shape` is tall. */
struct view staging_view(const struct venue *venue, const struct output *output, const struct scene *scene, int side,
                         const int shape[2]);
/* The same for all of the front wall or the dome master, from the viewer's usual place. */
struct view staging_front_view(const struct venue *venue, const struct scene *scene, int side, int rows);
/* The rows of that view that suit an output which is drawn at this size. */
int staging_front_rows(const struct venue *venue, const struct output *output, const int shape[2]);

/* How far the right eye's image of a point is to the right of the left eye's, on the screen. */
struct parallax {
    double share;           /* of the front wall's width, the dome's diameter or the picture's width */
    double metres, degrees; /* NaN with no venue */
};

struct depth_range {
    struct parallax nearest, farthest;
    double eyes_m; /* the separation in use; NaN with no venue */
};

/* Of a box in the room, and of any stars far behind it. `venue` may be NULL; `aspect` is then that of one eye's
 * picture. */
struct depth_range staging_measure(const struct venue *venue, const struct scene *scene, const vec3 corners[8],
                                   bool has_stars, double aspect);

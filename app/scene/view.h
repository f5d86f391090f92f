/* A view: one eye's picture of the room. The room is in metres, with y up; the viewer starts at its origin, facing -z.
 */
#pragma once

#include "base/vector.h"

#include <stdbool.h>
#include <stdint.h>

enum { VIEW_GRID = 32 };

enum projection { PROJECTION_PERSPECTIVE, PROJECTION_PARALLEL, PROJECTION_FISHEYE, PROJECTION_EQUIRECTANGULAR };

/* What a fisheye or an equirectangular view has besides. Its stereo is omnidirectional: the ray in direction d starts
 * at eye_offset_m * cross(d, zenith) from the eye's origin, so the two eyes become one at the zenith. */
struct curve {
    double aperture_rad; /* the whole angle; beyond it the picture is black */
    vec3 zenith;         /* the audience's up, in the eye's frame */
    double eye_offset_m; /* half the eyes' separation, negative for the left; 0 for mono */
    double convergence;  /* 1 / the distance in metres at which both eyes' rays meet; 0 if they never do */
};

struct view {
    enum projection projection;
    /* The eye's frame in the room: x right, y up, looking along -z. Rigid, but for the shear of parallel
     * stereo and for what venue/staging.c does. */
    struct transform eye;
    /* The picture's edges in that frame: tangents for perspective, metres for parallel, radians from the axis for
     * fisheye, and longitude and latitude in radians for equirectangular. */
    double left, right, bottom, top;
    int width, height; /* pixels; row 0 is at the bottom */
    struct curve curve;
    /* For a tile: where it starts in the whole picture, and that picture's size. Otherwise zeroes. */
    struct {
        int x, y, width, height;
    } whole;
    /* On a grid over the picture, a row in each word: the cells that nobody can see. */
    uint32_t hidden[VIEW_GRID];
};

/* The viewer of a curved view. */
struct curved_eye {
    vec3 position;
    double offset_m; /* as in struct curve */
    double meet_m;   /* where nothing has any parallax, such as a dome's radius; 0 for infinity */
};

/* An equidistant fisheye: the dome's top is in the middle, and its front toward the bottom. */
struct fisheye_desc {
    struct curved_eye eye;
    double aperture_deg;        /* up to 360; 0 means 180 */
    double focus_deg;           /* how far above the audience's horizon the room's -z appears */
    double tilt_deg;            /* how far the dome's top leans toward its front */
    double front_deg;           /* turns the picture anticlockwise, and the front with it */
    double cut_top, cut_bottom; /* truncation: shares of the diameter that the picture need not hold */
};

/* What truncation leaves of the circle is as large as fits the picture, and in its middle. */
struct view view_fisheye(const struct fisheye_desc *desc, int width, int height);
/* The whole sphere, with the room's -z in the middle. */
struct view view_equirectangular(const struct curved_eye *eye, int width, int height);

/* A tile: these pixels of the view, as a view of their own. They may reach beyond its edges. */
struct view view_part(const struct view *view, int x, int y, int width, int height);
/* The view that a tile was cut from; any other as it is. */
struct view view_whole(const struct view *view);

static inline bool projection_is_curved(enum projection projection)
{
    return projection >= PROJECTION_FISHEYE;
}

static inline bool view_is_curved(const struct view *view)
{
    return projection_is_curved(view->projection);
}

/* Curved views, in the eye's frame. A place is (x, y, unused), in the units of the view's edges. */

/* Pixel to ray: the ray is origin + depth in metres * direction. */
void view_curved_ray(const struct view *view, vec3 place, vec3 *origin, vec3 *direction);
/* Point to pixel: the place whose ray meets the point, with the depth as its z. */
vec3 view_curved_place(const struct view *view, vec3 point);

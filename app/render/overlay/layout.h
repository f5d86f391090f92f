/* One frame's overlay while it is being laid out: for a single viewer between the eyes, in that viewer's pixels. */
#pragma once

#include "render/overlay/lens.h"
#include "render/overlay/marks.h"
#include "render/overlay/ruler.h"
#include "render/picture.h"

/* How much text a picture has room for. */
enum detail { DETAIL_LINES, DETAIL_MODEL_LABEL, DETAIL_BRIEF, DETAIL_FULL };

struct layout {
    const struct picture_desc *desc;
    const struct look *look;
    const struct cube *cube;
    struct region crop;
    struct transform voxel_to_room;

    struct view view;
    struct sight lens;
    struct sight eye_lens; /* one eye's, to allow for parallax */
    enum detail detail;
    /* In a headset or a curved view there is no frame to keep to, so panels stand in the room. */
    bool stands;
    struct transform floor; /* where they stand: y is the audience's up, and the panels are CAMERA_FOCUS_M away */
    double em_deg;
    double aside_deg;     /* how far to the side of the cube's first place a panel starts */
    double panel_deg;     /* its altitude */
    double caption_deg;   /* that of a caption's foot on a dome; NaN where it hangs below eye level */
    double magnification; /* the picture's pixels for each of the audience's view */
    int em, small;        /* the sizes of ordinary text and of numerals */

    struct font *font;
    const struct rulers *rulers;
    GArray *marks;
    GArray *taken; /* struct area */
};

/* Fills in all but the last four members. */
struct layout layout_start(const struct picture_desc *desc);
/* The width of lines, in the pixels of the picture's own views. */
double layout_line_width(const struct layout *layout);

/* A sheet through a point in the room that faces the viewer, and on which the point has its pixel's coordinates. */
struct sheet layout_sheet(const struct layout *layout, vec3 point);
/* A sheet that faces the viewer, with its origin at a point in the room. Its pixels seem the same size anywhere. */
struct sheet layout_facing_sheet(const struct layout *layout, vec3 point);
/* In a window: a sheet that fills the picture at this distance, and that no gas covers. */
struct sheet layout_screen_sheet(const struct layout *layout, double distance_m);
/* Where panels stand: a sheet that stays put and faces the viewer. Its own origin lies in this direction. */
struct sheet layout_standing_sheet(const struct layout *layout, double right_deg, double up_deg, double distance_m);

/* Where text that hangs from a point in the room could fall in either eye, with some space around it. */
struct area layout_footprint(const struct layout *layout, struct area area, vec3 point);
/* Whether the area is wholly in the picture and clear of all that has been taken. */
bool layout_is_free(const struct layout *layout, const struct area *area);
void layout_take(const struct layout *layout, struct area area);

/* Where frames are shown. A display owns the GL context, and yields targets, views and plain input events. */
#pragma once

#include "base/error.h"
#include "display/tracking.h"
#include "render/target.h"
#include "venue/venue.h"

struct display_kind; /* display/kind.h */
extern const struct display_kind display_offscreen;

/* The caller frees them with g_strfreev. */
char **display_kind_names(void);
/* "auto" gives NULL. */
bool display_find_kind(const char *name, const struct display_kind **kind, struct error *err);

/* Zero means the default. */
struct display_desc {
    /* By default a window, or else offscreen. With no venue, it adds a headset whenever there is one. */
    const struct display_kind *kind;
    int width, height; /* of the window or the offscreen image; by default the venue's, or 1280x720 */
    bool is_full_screen;
    struct venue *venue; /* given a size, all of it is shown in one window, whatever monitors it names */
    bool is_quad;        /* for quad-buffer stereo */
};

struct display_frame {
    /* For each of the venue's outputs, or else for the window or the image. Zeroes while there is nothing to draw on.
     */
    struct target screens[VENUE_MOST_OUTPUTS];
    int size[2];   /* of the whole picture that they make up */
    bool is_paced; /* a headset is setting the pace: frames must follow one another without a pause */
    bool has_eyes; /* the headset wants this frame drawn, from `eyes` (left, right) into `eye_targets` */
    struct view eyes[2];
    struct target eye_targets[2];
    struct target depth_targets[2]; /* they have no width unless the headset takes depth */
    bool has_panel_layer;           /* display/headset/headset.h */
    struct tracking tracking;
    double period_s; /* the display's frame time */
};

enum input_kind {
    INPUT_ORBIT,  /* x, y: the drag, in window heights, right and up */
    INPUT_PAN,    /* likewise */
    INPUT_ZOOM,   /* y: wheel notches, positive toward the cube */
    INPUT_POINT,  /* pointing; x, y: where in the window, from 0 to 1, right and up */
    INPUT_KEY,    /* key: the character typed, or a name from display_key_names */
    INPUT_BUTTON, /* key: a name from display_button_names */
    INPUT_AXIS, /* key: a name from display_axis_names; x: the deflection, right or up, times the seconds it was held */
    INPUT_TOUCH,  /* somebody is there, and has done nothing else with a meaning */
    INPUT_NOTICE, /* text: something that the operator should know; valid until the next call on the display */
    INPUT_CLOSE,
};

/* POINTING_HOVER is the mouse moving while it would point, but with no button down. */
enum pointing { POINTING_CURSOR, POINTING_CURSOR_END, POINTING_HOVER, POINTING_SLICE, POINTING_BOX, POINTING_BOX_END };

struct input_event {
    enum input_kind kind;
    enum pointing pointing;
    double x, y;
    char key[16];
    char us_key;    /* what the key would type on a US keyboard, which is what clickers pose as; else 0 */
    bool is_repeat; /* the key or button is being held */
    const char *text;
};

/* What the keys that type nothing, and a gamepad's buttons and axes, are called. Each list ends with NULL. */
extern const char *const display_key_names[], *const display_button_names[], *const display_axis_names[];

struct display;

/* Whether the environment names an X or Wayland display. */
bool display_has_desktop(void);

/* On success an OpenGL 4.5 core context is current on this thread, and glad is loaded. */
struct display *display_open(const struct display_desc *desc, struct error *err);
void display_close(struct display *display); /* Accepts NULL. */

/* "window", "headset" or "offscreen": what is showing the picture now. */
const char *display_name(const struct display *display);
/* NULL unless the display has a headset, or is looking for one. */
struct headset *display_headset(const struct display *display);
void display_set_title(struct display *display, const char *title);

/* NULL if there is none. */
struct venue *display_venue(const struct display *display);
/* Changes one venue for another. If its windows cannot be placed, the old one stays. */
bool display_set_venue(struct display *display, struct venue *venue, struct error *err);
bool display_is_quad(const struct display *display);

/* Fails where there is no window, or the venue places them. */
bool display_set_full_screen(struct display *display, bool is_on, struct error *err);
bool display_is_full_screen(const struct display *display);
/* Hides the cursor. The screen is kept from blanking meanwhile, as it is in full screen. */
void display_set_unattended(struct display *display, bool is_on);
/* Fails once the driver has reset the GPU, after which nothing more can be drawn. */
bool display_check_context(struct error *err);

/* Looks for new input, which display_poll then hands out. */
void display_gather_input(struct display *display);
/* Takes the next event without waiting; false when there is none. */
bool display_poll(struct display *display, struct input_event *event);

/* Every begin is followed by an end. Only a headset waits in begin; a window waits for its swap in end. */
void display_begin_frame(struct display *display, struct display_frame *frame);
/* `screen_drawn` is false where the screens were left alone, so there is nothing to swap. */
void display_end_frame(struct display *display, bool screen_drawn);

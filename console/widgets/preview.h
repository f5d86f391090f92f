/* What the audience sees, in half-blocks. It has a connection of its own, since replies come in order and a slow
 * command would freeze it. While it is not on the screen, the renderer is asked for nothing. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"

struct preview {
    struct connection *connection;
    struct area area; /* where it was last drawn; cleared before each drawing of the screen */
    bool is_waiting;
    double asked_s;
    int room[2]; /* asked for */
    int width, height;
    guchar *pixels;
    bool is_dragged;
    struct input grip;
};

void preview_clear(struct preview *preview);
struct pollfd preview_poll(const struct preview *preview);
void preview_update(struct preview *preview, const struct model *model);

/* Cuts a panel off the right of `area`, of at most `most_width` columns, and draws it: a heading over the picture. */
void preview_draw(struct preview *preview, struct area *area, int most_width, const struct model *model);
/* A drag orbits the camera. The wheel zooms, unless that would take a show off its script. */
bool preview_handle(struct preview *preview, struct model *model, struct input input);
/* Where the mouse is in the picture, from 0 to 1, right and up. False if it is elsewhere. */
bool preview_place(const struct preview *preview, struct input input, double place[2]);

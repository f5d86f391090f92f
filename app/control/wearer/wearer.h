/* Whoever wears the headset: joins their hands, their comfort and their presence to the stage and its frames. */
#pragma once

#include "control/command.h"

struct wearer *wearer_create(struct stage *stage);
void wearer_destroy(struct wearer *wearer);

/* In each frame, once the display has begun it. It edits the scene, so that the cube keeps up with the hands. */
void wearer_begin_frame(struct wearer *wearer, const struct display_frame *frame);
/* Turns a window's picture into the headset's. */
void wearer_describe(const struct wearer *wearer, const struct display_frame *frame, struct picture_desc *desc);
/* Fills all of a frame that has eyes, its spectator window included. `picture` is NULL while there is none. */
bool wearer_show(struct wearer *wearer, const struct picture *picture, const struct display_frame *frame, double light,
                 struct error *err);

/* The spectator window's view; NULL unless that is showing the headset's picture. */
const struct view *wearer_spectator_view(const struct wearer *wearer);
/* Puts a message on the wrist panel, if it follows something that the wearer has asked for. */
void wearer_hear(struct wearer *wearer, const char *message);
/* For `status`. The caller owns the result. */
json_t *wearer_json(const struct wearer *wearer);

bool command_recentre(struct call *call, struct error *err);

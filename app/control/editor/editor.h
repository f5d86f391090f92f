/* Editing the mask on display. Edits take their turn with loads and screenshots, and are made on a worker. */
#pragma once

#include "control/stage.h"
#include "show/mask_edit.h"

struct editor *editor_create(void);
/* Once the stage's tasks have ended. */
void editor_destroy(struct editor *editor);

/* Takes over the edit, even on failure. The reply comes once it is on disk. */
bool editor_submit(struct stage *stage, uint64_t ticket, struct mask_edit *edit, struct error *err);

/* A hand or the mouse holds hands.tool at this point, in voxels. The first call begins a stroke. */
void editor_drag(struct stage *stage, vec3 point);
bool editor_is_in_stroke(const struct editor *editor);
/* Ends the stroke, if there is one. */
void editor_lift(struct stage *stage);

/* Each frame: lets go of the journal of a mask that has left the display. */
void editor_advance(struct stage *stage);

/* For `status`; null without a mask. Adds to `notes` what the viewer should know. */
json_t *editor_report(const struct content *content, json_t *notes);

/* Keeps a show's narration playing while its clock runs, and the clock in step with what is heard. */
#pragma once

#include "control/stage.h"
#include "show/show.h"

struct narration *narration_create(void);
void narration_destroy(struct narration *narration);

/* Tries the sound device if the show needs one, so that the operator hears of a fault before the first word is due. */
void narration_check_device(struct narration *narration, const struct show *show);
/* For when the clock has jumped. */
void narration_restart(struct narration *narration);
void narration_advance(struct narration *narration, struct stage *stage);

/* The cue's time after `step_s` of the computer's. It never goes back. */
double narration_step_clock(const struct narration *narration, double time_s, double step_s);
bool narration_has_sound(const struct narration *narration);

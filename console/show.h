/* Questions about the running show. */
#pragma once

#include "base/text.h"
#include "console/model.h"

/* The `show` of the renderer's status; NULL while none is running. */
const json_t *show_state(const struct model *model);
bool show_flag(const struct model *model, const char *key);
/* Whether the picture is the show's own, and not one made by hand. */
bool show_is_on_script(const struct model *model);

/* Cues count from 1; 0 is none. */
int show_current(const struct model *model);
int show_standby(const struct model *model);
/* NULL if there is no such cue, or the list of cues has not arrived. */
const json_t *show_cue(const struct model *model, int number);

/* Whether the command would end the running show, by putting another in its place for example. */
bool show_is_ended_by(const struct model *model, char *const *words);

/* Such as 3:07 or 1:03:07. */
struct number_text show_time_text(double seconds);

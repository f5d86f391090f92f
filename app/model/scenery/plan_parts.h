/* Each reads one group of a scene's list, and adds to the plan. */
#pragma once

#include "model/scenery/graph.h"

void plan_read_volume(struct plan *plan, struct library *library, const config_setting_t *group);
void plan_read_stars(struct plan *plan, struct library *library, const config_setting_t *group);

/* From a form's entry, of which no channel may be negative. */
vec3 plan_read_color(struct library *library, struct form *form, const char *name, vec3 fallback);

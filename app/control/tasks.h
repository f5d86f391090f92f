/* Slow commands: loading data and saving screenshots. They run in the order given while frames go on, and each
 * replies to its ticket when it ends. Settings changed meanwhile act at once, and count as coming after them. */
#pragma once

#include "control/player.h"

/* `overrides` may be NULL. */
bool tasks_open(struct stage *stage, uint64_t ticket, const char *source, const struct patch *overrides,
                struct error *err);
/* The same, but a show is taken up at this position, with a cut. */
bool tasks_open_at(struct stage *stage, uint64_t ticket, const char *source, const struct patch *overrides,
                   const struct show_position *position, struct error *err);
/* For a setting that names data. */
bool tasks_set(struct stage *stage, uint64_t ticket, const struct setting *setting, const struct scene *target,
               struct error *err);
/* `scene` is the stage's, though perhaps from another camera. */
bool tasks_screenshot(struct stage *stage, uint64_t ticket, const char *path, const struct scene *scene,
                      struct error *err);

void tasks_note_setting(struct stage *stage, const struct setting *setting, const struct scene *target);

/* Fails only if a load does and there is nothing on display. */
enum step tasks_advance(struct stage *stage, double deadline_s, struct error *err);
/* Refuses every load that has not taken effect yet. Returns how many there were. */
int tasks_cancel_loads(struct stage *stage, const char *reason);
/* The same, and any cue that is waiting for its data. */
int tasks_cancel(struct stage *stage, const char *reason);
bool tasks_are_loading(const struct stage *stage);
/* Ends all tasks, waiting for the screenshots among them. */
void tasks_drain(struct stage *stage);

/* {"source", "progress"} of the load in hand, or of another overview being read; else null. */
json_t *tasks_loading_json(const struct stage *stage);

/* Slow commands: loading data, saving screenshots and other errands. They run in the order given while frames go on,
 * and each replies to its ticket when it ends. Settings changed meanwhile act at once, and count as coming after them.
 */
#pragma once

#include "control/player/player.h"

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

/* Work for a worker, in its turn. Only `work` is called off the frame loop. */
struct errand {
    /* Gets the scene and its content as every earlier command has left them, and no later one. Both outlast `work`. */
    bool (*begin)(void *context, struct stage *stage, const struct scene *scene, struct content *content,
                  struct error *err);
    bool (*work)(void *context, struct error *err);
    json_t *(*finish)(void *context, struct stage *stage); /* gives the reply, after a success */
    void (*destroy)(void *context);
    void *context;
    /* NULL, or a scene that `work` fills in. It is then loaded and put on display, but for the site's settings. */
    const struct scene *restores;
};

/* Takes over the context, even on failure. */
bool tasks_errand(struct stage *stage, uint64_t ticket, const struct errand *errand, struct error *err);

void tasks_note_setting(struct stage *stage, const struct setting *setting, const struct scene *target);

/* Fails only if a load does and there is nothing on display. */
enum step tasks_advance(struct stage *stage, double deadline_s, struct error *err);
/* Refuses every load that has not taken effect yet. Returns how many there were. */
int tasks_cancel_loads(struct stage *stage, const char *reason);
/* The same, and any cue or source that is waiting for its data. */
int tasks_cancel(struct stage *stage, const char *reason);
bool tasks_are_loading(const struct stage *stage);
/* Whether a task from before this serial has yet to load its data or to take its picture. */
bool tasks_hold_up(const struct stage *stage, uint64_t serial, bool counts_all);
/* Ends all tasks, waiting for the screenshots and errands among them. */
void tasks_drain(struct stage *stage);

/* {"source", "progress"} of the load in hand, or of another overview being read; else null. */
json_t *tasks_loading_json(const struct stage *stage);

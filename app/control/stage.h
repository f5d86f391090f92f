/* The running renderer's state, which commands and gestures edit and the presenter draws. */
#pragma once

#include "control/presenter.h"
#include "control/remote/server.h"
#include "scene/transitions.h"

struct stage {
    struct scene scene;
    struct content *content;          /* what the scene's look names; NULL until the first dataset has loaded */
    struct content *previous_content; /* what it is dissolving from; NULL where that is the same, or nothing */
    struct transitions transitions;
    struct player *player; /* control/player/player.h */
    struct review *review; /* control/review/review.h */
    uint64_t last_serial;  /* of tasks and the review's orders, which keep their turns by it */
    GQueue tasks;          /* control/tasks/tasks.h */
    GQueue previews;       /* control/reports/preview.h */
    GPtrArray *listings;   /* control/tasks/browse.h */
    GPtrArray *folders;    /* whose datasets are on offer */

    struct server *server;
    struct presenter *presenter;
    struct watch *watch;
    struct venue_watch *venue_watch; /* control/venue_watch.h */
    struct reading *reading;         /* control/reports/reading.h */
    struct editor *editor;           /* control/editor/editor.h */
    const struct bindings *bindings; /* the frame loop lends these two */
    struct unattended *unattended;
    struct error last_failure;
    double worst_turn_s, worst_turn_at_s; /* the longest recent turn of the frame loop, and when it was */
    bool is_quitting;
};

/* The stage takes over none of these. */
struct stage *stage_create(struct server *server, struct presenter *presenter, GPtrArray *folders);
void stage_destroy(struct stage *stage);

/* Keeps the data of the scene's two looks. `previous` may be NULL. */
void stage_hold(struct stage *stage, struct content *content, struct content *previous);

/* Takes one setting to its value in `target`. */
void stage_set(struct stage *stage, const struct setting *setting, const struct scene *target, double duration_s);
/* Sets whichever settings `target` has otherwise, at once. */
void stage_edit(struct stage *stage, const struct scene *target);
/* Takes the camera's target and distance to those of `goal`. */
void stage_fly(struct stage *stage, const struct scene *goal, double duration_s);
/* Every setting as the dataset, the show and the venue have it. */
struct scene stage_fresh_scene(const struct stage *stage);
/* Aims the scene's camera at its crop of the cube on stage. */
void stage_aim_at_crop(const struct stage *stage, struct scene *scene);

/* Tells the operator, in the log and on every console. */
void stage_tell(struct stage *stage, const char *message);

/* Moves transitions on, does a frame's share of the slow work, and presents a frame if one is due.
 * Returns how long the loop may sleep. Fails only if the first dataset cannot be shown. */
bool stage_run_frame(struct stage *stage, double *wait_s, struct error *err);

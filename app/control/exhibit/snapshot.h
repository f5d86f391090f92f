/* All that it takes to come back to a moment: after a crash, or after a visitor. */
#pragma once

#include "control/player/player.h"

struct snapshot {
    /* With every glide at its end. While a show sets the scene, only the settings of the site count. */
    struct scene scene;
    char show[SOURCE_BYTES]; /* empty without one */
    struct patch overrides;  /* that the show was opened with */
    struct show_position position;
};

struct snapshot snapshot_take(const struct stage *stage);
/* Whether data or a cue has been asked for that a snapshot would not hold yet. */
bool snapshot_is_pending(const struct stage *stage);
/* Has a stage with nothing on display start there. */
bool snapshot_start(const struct snapshot *snapshot, struct stage *stage, struct error *err);

/* The caller owns the result. What runs on by itself is under "clock". */
json_t *snapshot_json(const struct snapshot *snapshot);
bool snapshot_parse(json_t *json, struct snapshot *snapshot, struct error *err);

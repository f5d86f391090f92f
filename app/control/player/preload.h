/* Looks that will be needed soon: their data is loaded on workers, then prepared on the GPU in slices.
 * Each frame names them all again, the most urgent first. Whatever is no longer named is let go. */
#pragma once

#include "control/stage.h"

struct preload *preload_create(const struct stage *stage);
void preload_destroy(struct preload *preload);

void preload_want(struct preload *preload, const struct scene *scene);
/* The voxels' bytes of what has been wanted so far in this frame, as far as it has loaded. */
size_t preload_wanted_bytes(const struct preload *preload);
/* Ends a frame's list, and works on it until the deadline. Each failure is returned once. */
enum step preload_advance(struct preload *preload, double deadline_s, struct error *err);

/* STEP_DONE if the look can be shown at once, STEP_FAILED if it never can, else STEP_WAITING. */
enum step preload_state(const struct preload *preload, const struct look *look, struct error *err);
/* Has whatever failed tried again. */
void preload_retry(struct preload *preload);
/* From 0 to 1. */
double preload_progress(const struct preload *preload, const struct data_key *key);
/* What the stage or the preload holds of this data, or NULL. */
struct content *preload_find(const struct preload *preload, const struct data_key *key);

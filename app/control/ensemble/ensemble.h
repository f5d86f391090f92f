/* Keeps the presenters of a live cluster in step. For each frame the leader sends the state, the time and the quality;
 * every rank draws its own outputs; and none swaps until all have drawn. */
#pragma once

#include "cluster/cluster.h"
#include "control/presenter.h"

#include <jansson.h>

/* The presenter uses it from now on. NULL in a cluster of one. */
struct ensemble *ensemble_create(struct cluster *cluster, struct presenter *presenter);
/* The leader's tells the others to quit. This and all that follow accept NULL. */
void ensemble_destroy(struct ensemble *ensemble);

/* How far the other ranks are with a subject that the leader wants to show. */
enum step ensemble_share(struct ensemble *ensemble, struct subject *subject, struct error *err);
/* The longest that the next frame may be put off, since ranks hear of each other only in frames. */
double ensemble_longest_wait_s(const struct ensemble *ensemble);

/* For presenter_frame. Beginning returns the frame's time on the leader's clock. Ending is the swap barrier. */
double ensemble_begin_frame(struct ensemble *ensemble, const struct scene *scene);
void ensemble_end_frame(struct ensemble *ensemble);

/* The number of ranks, and the frames that each has presented. */
json_t *ensemble_report(const struct ensemble *ensemble);

/* What any rank but the leader does: presents frames until it is told to quit. Fails if the GPU has been reset. */
bool ensemble_follow(struct ensemble *ensemble, struct error *err);

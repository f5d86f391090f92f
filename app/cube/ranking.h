/* A cube's voxels in order of value, without sorting or holding them.
 * One pass counts them in bins by the upper half of their bits. That gives an estimate for every rank; a further pass
 * over the bins that were asked about counts the lower half, which makes those exact. */
#pragma once

#include "cube/cube.h"

struct ranking;

struct ranking_summary {
    uint64_t count; /* of voxels that are not blank */
    float min, max;
    int peak[3];
};

/* Makes the first pass. The cube must outlive the result. */
struct ranking *ranking_create(const struct cube *cube, struct ranking_summary *summary, struct error *err);
void ranking_destroy(struct ranking *ranking);

/* The value of the voxel of this 0-based rank, or an estimate. Never falls as the rank grows. */
double ranking_estimate(const struct ranking *ranking, uint64_t rank);
/* The same, but if it is only an estimate then ranking_refine will make it exact. */
double ranking_ask(struct ranking *ranking, uint64_t rank);
/* Whether everything asked since the last pass was answered exactly. */
bool ranking_is_settled(const struct ranking *ranking);
bool ranking_refine(struct ranking *ranking, struct error *err);

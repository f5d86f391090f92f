/* The processes that mpirun started together. Rank 0 leads. Use it from the main thread only.
 * A process on its own is a cluster of one, in which every call returns at once. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

struct cluster {
    int rank, size;
    const struct mpi_calls *calls; /* NULL without mpirun */
    /* Unless it is 0, a long wait for the other ranks is told, and one of this length ends them all. */
    double patience_s;
};

bool cluster_join(struct cluster *cluster, struct error *err);
void cluster_leave(struct cluster *cluster);
/* Logs it, with this rank's number and machine. */
void cluster_tell(const struct cluster *cluster, const struct error *err);
/* For a failure that the other ranks cannot know of: tells it, and ends them all. Returns only in a cluster of one. */
void cluster_abort(const struct cluster *cluster, const struct error *err);

/* Every rank makes these calls, in the same order. A rank that has to wait sleeps. */

/* Whether all ranks are `ok`. If not, each gets the message of the first that failed. */
bool cluster_agree(const struct cluster *cluster, bool ok, struct error *err);
/* Gives each rank the leader's bytes. `meanwhile`, unless NULL, is called while waiting, and says if it found work. */
void cluster_broadcast(const struct cluster *cluster, void *bytes, size_t size, bool (*meanwhile)(void *),
                       void *context);
/* Replaces each value with the greatest that any rank has. No rank returns before all have called. */
void cluster_maximum(const struct cluster *cluster, int64_t *values, int count);

/* A report goes from any other rank to the leader, which takes it without waiting. All are of one size. */
void cluster_report(const struct cluster *cluster, const void *bytes, size_t size);
bool cluster_take_report(const struct cluster *cluster, void *bytes, size_t size);

/* Where the module that calls MPI is, or would be. The caller frees it. */
char *cluster_module_path(void);
/* It stays loaded, and MPI is not started. NULL on failure. */
const struct mpi_calls *cluster_load_module(struct error *err);

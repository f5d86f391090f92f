/* What the module in app/mpi offers. The program loads it only under mpirun, so no other start pays for MPI.
 * MPI ends every rank when a call fails. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct mpi_calls {
    void (*join)(int *rank, int *size);
    void (*leave)(void);
    void (*abort)(void);
    /* One of these three is under way at a time, until is_done says otherwise. */
    void (*start_broadcast)(void *bytes, int size, int root);
    void (*start_maximum)(int64_t *values, int count);
    void (*start_report)(const void *bytes, int size);
    bool (*is_done)(void);
    bool (*take_report)(void *bytes, int size);
};

extern const struct mpi_calls vitrine_mpi_calls;

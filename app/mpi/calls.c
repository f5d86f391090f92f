#include "cluster/calls.h"

#include <mpi.h>
#include <stddef.h>

enum { REPORT_TAG = 1 };

/* A process has one MPI, so this is no more global than that. */
static MPI_Request request = MPI_REQUEST_NULL;

static void join(int *rank, int *size)
{
    int threads;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threads);
    MPI_Comm_rank(MPI_COMM_WORLD, rank);
    MPI_Comm_size(MPI_COMM_WORLD, size);
}

static void leave(void)
{
    MPI_Finalize();
}

static void abort_all(void)
{
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void start_broadcast(void *bytes, int size, int root)
{
    MPI_Ibcast(bytes, size, MPI_BYTE, root, MPI_COMM_WORLD, &request);
}

static void start_maximum(int64_t *values, int count)
{
    MPI_Iallreduce(MPI_IN_PLACE, values, count, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD, &request);
}

static void start_report(const void *bytes, int size)
{
    MPI_Isend(bytes, size, MPI_BYTE, 0, REPORT_TAG, MPI_COMM_WORLD, &request);
}

static bool is_done(void)
{
    int done;
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    return done;
}

static bool take_report(void *bytes, int size)
{
    int is_there;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, REPORT_TAG, MPI_COMM_WORLD, &is_there, &status);
    if (is_there)
        MPI_Recv(bytes, size, MPI_BYTE, status.MPI_SOURCE, REPORT_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return is_there;
}

const struct mpi_calls vitrine_mpi_calls = {join,          leave,        abort_all, start_broadcast,
                                            start_maximum, start_report, is_done,   take_report};

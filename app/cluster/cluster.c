#include "cluster/cluster.h"

#include "base/clock.h"
#include "base/installed.h"
#include "base/log.h"
#include "cluster/calls.h"

#include <dlfcn.h>

/* MPI's own waits keep a core busy, which a software renderer or an encoder beside it would miss. */
static const double SHORTEST_NAP_S = 20e-6, LONGEST_NAP_S = 2e-3, NAP_SHARE = 0.02;
static const double LONG_WAIT_S = 5;
/* A longer gap between two looks means that this rank was itself suspended or busy. */
static const double LONGEST_TURN_S = 1;

char *cluster_module_path(void)
{
    /* In a build folder it is beside the program. */
    g_autofree char *beside = installed_path("vitrine-mpi.so");
    return g_file_test(beside, G_FILE_TEST_EXISTS) ? g_steal_pointer(&beside)
                                                   : installed_path(MODULE_FOLDER "/vitrine-mpi.so");
}

const struct mpi_calls *cluster_load_module(struct error *err)
{
    g_autofree char *path = cluster_module_path();
    /* Open MPI's plug-ins look for its symbols among the global ones. */
    void *module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    const struct mpi_calls *calls = module ? dlsym(module, "vitrine_mpi_calls") : NULL;
    if (!calls)
        error_set(err,
                  "to run under mpirun, install the package vitrine-mpi, or install Open MPI's development files "
                  "and build again (%s)",
                  dlerror());
    return calls;
}

bool cluster_join(struct cluster *cluster, struct error *err)
{
    *cluster = (struct cluster){.size = 1};
    /* Both mpirun and srun --mpi=pmix set it. */
    if (!g_getenv("PMIX_RANK"))
        return true;
    cluster->calls = cluster_load_module(err);
    if (!cluster->calls)
        return false;
    cluster->calls->join(&cluster->rank, &cluster->size);
    return true;
}

void cluster_leave(struct cluster *cluster)
{
    if (cluster->calls)
        cluster->calls->leave();
    cluster->calls = NULL;
}

void cluster_tell(const struct cluster *cluster, const struct error *err)
{
    log_line("rank %d on %s: %s", cluster->rank, g_get_host_name(), err->message);
}

void cluster_abort(const struct cluster *cluster, const struct error *err)
{
    if (cluster->size == 1)
        return;
    log_finish();
    cluster_tell(cluster, err);
    cluster->calls->abort();
}

/* MPI does not say who is late, but every other rank comes to wait as well. */
static void bear_wait(const struct cluster *cluster, double before_s, double waited_s)
{
    struct error err;
    double long_s = MIN(LONG_WAIT_S, cluster->patience_s / 2);
    if (before_s < long_s && waited_s >= long_s) {
        error_set(&err, "waiting for a rank that is slow or hung: the one that does not say this");
        cluster_tell(cluster, &err);
    }
    if (waited_s >= cluster->patience_s) {
        error_set(&err, "ending the run, since a rank has not answered for %g s (cluster.patience)",
                  cluster->patience_s);
        cluster_abort(cluster, &err);
    }
}

static void wait_until_done(const struct cluster *cluster, bool (*meanwhile)(void *), void *context)
{
    for (double waited_s = 0, looked_s = clock_now_s(); !cluster->calls->is_done();) {
        double before_s = waited_s, now_s = clock_now_s();
        waited_s += MIN(now_s - looked_s, LONGEST_TURN_S);
        looked_s = now_s;
        if (cluster->patience_s > 0)
            bear_wait(cluster, before_s, waited_s);
        if (!meanwhile || !meanwhile(context))
            g_usleep((gulong)(1e6 * CLAMP(NAP_SHARE * waited_s, SHORTEST_NAP_S, LONGEST_NAP_S)));
    }
}

bool cluster_agree(const struct cluster *cluster, bool ok, struct error *err)
{
    int64_t from_last = ok ? 0 : cluster->size - cluster->rank;
    cluster_maximum(cluster, &from_last, 1);
    if (from_last == 0 || cluster->size == 1)
        return ok;
    int first = cluster->size - (int)from_last;
    if (first == cluster->rank && first > 0)
        error_prefix(err, "rank %d on %s", first, g_get_host_name());
    cluster->calls->start_broadcast(err, sizeof *err, first);
    wait_until_done(cluster, NULL, NULL);
    return false;
}

void cluster_broadcast(const struct cluster *cluster, void *bytes, size_t size, bool (*meanwhile)(void *),
                       void *context)
{
    if (cluster->size == 1)
        return;
    cluster->calls->start_broadcast(bytes, (int)size, 0);
    wait_until_done(cluster, meanwhile, context);
}

void cluster_maximum(const struct cluster *cluster, int64_t *values, int count)
{
    if (cluster->size == 1)
        return;
    cluster->calls->start_maximum(values, count);
    wait_until_done(cluster, NULL, NULL);
}

void cluster_report(const struct cluster *cluster, const void *bytes, size_t size)
{
    cluster->calls->start_report(bytes, (int)size);
    wait_until_done(cluster, NULL, NULL);
}

bool cluster_take_report(const struct cluster *cluster, void *bytes, size_t size)
{
    return cluster->size > 1 && cluster->calls->take_report(bytes, (int)size);
}

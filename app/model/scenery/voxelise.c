#include "model/scenery/voxelise.h"

#include "base/log.h"
#include "model/scenery/bricks.h"
#include "model/scenery/store.h"

/* Raise the number whenever the same program would give other bytes. */
static const char CACHE_EDITION[] = "2 " VITRINE_VERSION;

/* The share of a volume's progress bar that its distance fields get. */
static const double PREPARING = 0.1;

struct run {
    size_t bricks_left;
    bool has_saved, cannot_save;
};

/* From all that decides the texels, and nothing else: a volume that is only moved or renamed is found again. */
static char *cache_key(const struct plan_volume *plan)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)CACHE_EDITION, sizeof CACHE_EDITION);
    g_checksum_update(checksum, (const guchar *)plan->volume.shape, sizeof plan->volume.shape);
    g_checksum_update(checksum, (const guchar *)plan->channels, sizeof plan->channels);
    g_checksum_update(checksum, (const guchar *)&plan->centre, sizeof plan->centre);
    g_checksum_update(checksum, (const guchar *)&plan->size, sizeof plan->size);
    program_digest(plan->program, checksum);
    return g_strdup(g_checksum_get_string(checksum));
}

static bool obtain_bricks(struct run *run, const struct plan_volume *plan, struct scenery_volume *volume,
                          struct share share, struct error *err)
{
    g_autofree char *key = cache_key(plan);
    size_t most_bricks = MIN(run->bricks_left, scenery_volume_cells(volume));
    if (store_load(volume, key, most_bricks))
        return true;
    if (!program_prepare(plan->program, share_part(share, 0, PREPARING), err) ||
        !store_create(volume, most_bricks, err) ||
        !bricks_evaluate(plan, volume, most_bricks, share_part(share, PREPARING, 1), err))
        return false;
    struct error why;
    if (!run->cannot_save && !store_save(volume, key, &why)) {
        log_line("the scene will be voxelised again next time: %s", why.message);
        run->cannot_save = true;
    }
    run->has_saved = true;
    return true;
}

static struct scenery *create_without_bricks(const struct plan *plan)
{
    struct scenery *scenery = g_memdup2(&plan->rest, sizeof plan->rest);
    scenery->star_count = plan->stars->len;
    scenery->stars = g_memdup2(plan->stars->data, scenery->star_count * sizeof *scenery->stars);
    scenery->volume_count = plan->volumes->len;
    scenery->volumes = g_new(struct scenery_volume, scenery->volume_count);
    for (size_t i = 0; i < scenery->volume_count; i++) {
        scenery->volumes[i] = plan_volume_at(plan, i)->volume;
        scenery->volumes[i].name = g_strdup(scenery->volumes[i].name);
    }
    return scenery;
}

struct scenery *scenery_voxelise(const struct voxelise_desc *desc, struct error *err)
{
    struct scenery *scenery = create_without_bricks(desc->plan);
    struct run run = {.bricks_left = desc->budget_bytes / sizeof(struct scenery_brick)};
    struct share share = {.progress = desc->progress};
    double cells = 0;
    for (size_t i = 0; i < scenery->volume_count; i++)
        cells += (double)scenery_volume_cells(scenery->volumes + i);
    bool ok = true;
    for (size_t i = 0; ok && i < scenery->volume_count; i++) {
        struct scenery_volume *volume = scenery->volumes + i;
        share.from = share.to;
        share.to += (double)scenery_volume_cells(volume) / cells;
        ok = share_report(share, 0, err) && obtain_bricks(&run, plan_volume_at(desc->plan, i), volume, share, err);
        run.bricks_left -= volume->brick_count;
    }
    if (run.has_saved)
        store_trim();
    if (!ok)
        g_clear_pointer(&scenery, scenery_destroy);
    return scenery;
}

void scenery_destroy(struct scenery *scenery)
{
    if (!scenery)
        return;
    for (size_t i = 0; i < scenery->volume_count; i++) {
        store_release(scenery->volumes + i);
        g_free(scenery->volumes[i].name);
    }
    g_free(scenery->volumes);
    g_free(scenery->stars);
    g_free(scenery);
}

size_t scenery_bytes(const struct scenery *scenery)
{
    size_t bricks = 0;
    for (size_t i = 0; i < scenery->volume_count; i++)
        bricks += scenery->volumes[i].brick_count;
    return bricks * sizeof(struct scenery_brick);
}

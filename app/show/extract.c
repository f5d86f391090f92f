#include "show/extract.h"

#include "cube/smooth.h"

static bool load_role(struct extract *extract, enum role role)
{
    const struct extract_desc *desc = &extract->desc;
    const struct layer *layer = desc->content->layers[role];
    struct field_desc field = {.cube = layer->cube,
                               .region = desc->region,
                               .encoding = layer->field->encoding,
                               .progress = &extract->progress};
    if (region_voxels(&desc->region) && !desc->is_measured)
        return field_load(&field, &extract->fields[role], NULL, &extract->err);
    struct cube *smoothed = cube_smooth_gaussian(layer->cube, desc->taps);
    field.cube = smoothed;
    field.binning = desc->binning;
    memcpy(field.bin, layer->field->bin, sizeof field.bin);
    bool ok = field_load(&field, desc->is_measured ? NULL : &extract->fields[role], &extract->distributions[role],
                         &extract->err);
    cube_unref(smoothed);
    return ok;
}

static void load(void *context)
{
    struct extract *extract = context;
    for (enum role role = 0; role < ROLE_COUNT && !extract->has_failed; role++)
        extract->has_failed = extract->desc.roles[role] && !load_role(extract, role);
}

static bool descs_equal(const struct extract_desc *a, const struct extract_desc *b)
{
    return a->content == b->content && a->binning == b->binning && a->is_measured == b->is_measured &&
           memcmp(a->roles, b->roles, sizeof a->roles) == 0 && region_equal(&a->region, &b->region) &&
           memcmp(a->taps, b->taps, sizeof a->taps) == 0;
}

struct extract *extract_acquire(GPtrArray *in_use, const struct extract_desc *desc)
{
    for (guint i = 0; i < in_use->len; i++) {
        struct extract *known = in_use->pdata[i];
        if (known->holders && descs_equal(&known->desc, desc)) {
            known->holders++;
            return known;
        }
    }
    struct extract *extract = g_new0(struct extract, 1);
    extract->holders = 1;
    extract->desc = *desc;
    content_ref(desc->content);
    extract->in_use = in_use;
    g_ptr_array_add(in_use, extract);
    extract->job = job_start(load, extract);
    return extract;
}

static void destroy_extract(struct extract *extract)
{
    job_finish(extract->job);
    g_ptr_array_remove_fast(extract->in_use, extract);
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        field_unref(extract->fields[role]);
        distribution_destroy(extract->distributions[role]);
    }
    content_unref(extract->desc.content);
    g_free(extract);
}

void extract_sweep(GPtrArray *in_use, bool waits)
{
    for (guint i = in_use->len; i-- > 0;) {
        struct extract *extract = in_use->pdata[i];
        if (!extract->holders && (waits || extract_is_done(extract)))
            destroy_extract(extract);
    }
}

void extract_release(struct extract *extract)
{
    if (!extract || --extract->holders > 0)
        return;
    extract->progress.cancelled = true;
    extract_sweep(extract->in_use, false);
}

bool extract_is_done(const struct extract *extract)
{
    return job_is_done(extract->job);
}

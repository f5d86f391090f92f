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
    if (region_voxels(&desc->region))
        return field_load(&field, &extract->fields[role], NULL, &extract->err);
    if (role == ROLE_MASK) {
        extract->fields[role] = field_ref(layer->field);
        return true;
    }
    struct cube *smoothed = cube_smooth_gaussian(layer->cube, desc->taps);
    field.cube = smoothed;
    field.binning = desc->binning;
    memcpy(field.bin, layer->field->bin, sizeof field.bin);
    bool ok = field_load(&field, &extract->fields[role], &extract->distributions[role], &extract->err);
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
    return a->content == b->content && a->binning == b->binning && memcmp(a->roles, b->roles, sizeof a->roles) == 0 &&
           memcmp(&a->region, &b->region, sizeof a->region) == 0 && memcmp(a->taps, b->taps, sizeof a->taps) == 0;
}

struct extract *extract_acquire(GPtrArray *in_use, const struct extract_desc *desc)
{
    for (guint i = 0; i < in_use->len; i++)
        if (descs_equal(&((struct extract *)in_use->pdata[i])->desc, desc))
            return g_rc_box_acquire(in_use->pdata[i]);
    struct extract *extract = g_rc_box_new0(struct extract);
    extract->desc = *desc;
    content_ref(desc->content);
    extract->in_use = in_use;
    g_ptr_array_add(in_use, extract);
    extract->job = job_start(load, extract);
    return extract;
}

static void clear_extract(void *pointer)
{
    struct extract *extract = pointer;
    extract->progress.cancelled = true;
    job_finish(extract->job);
    g_ptr_array_remove_fast(extract->in_use, extract);
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        field_unref(extract->fields[role]);
        distribution_destroy(extract->distributions[role]);
    }
    content_unref(extract->desc.content);
}

void extract_release(struct extract *extract)
{
    if (extract)
        g_rc_box_release_full(extract, clear_extract);
}

bool extract_is_done(const struct extract *extract)
{
    return job_is_done(extract->job);
}

#include "show/loading.h"

static void load(void *context)
{
    struct loading *loading = context;
    if (loading->source) {
        loading->dataset = dataset_read(loading->source, &loading->err);
        if (!loading->dataset)
            return;
        dataset_enter(loading->dataset, &loading->overrides, &loading->scene);
    }
    loading->content = content_load(&loading->scene.look.data, loading->donor, &loading->progress, &loading->err);
    struct mask *mask = loading->content ? content_mask(loading->content) : NULL;
    if (mask && loading->resumes_edits)
        mask_resume(mask);
}

struct loading *loading_start(const struct loading_desc *desc)
{
    struct loading *loading = g_new0(struct loading, 1);
    loading->scene = *desc->scene;
    loading->source = g_strdup(desc->source);
    if (desc->overrides)
        loading->overrides = *desc->overrides;
    loading->donor = desc->donor ? content_ref(desc->donor) : NULL;
    loading->resumes_edits = desc->resumes_edits;
    loading->job = job_start(load, loading);
    return loading;
}

bool loading_is_done(const struct loading *loading)
{
    return !loading->job || job_is_done(loading->job);
}

bool loading_wait(struct loading *loading, struct error *err)
{
    g_clear_pointer(&loading->job, job_finish);
    if (!loading->content)
        *err = loading->err;
    return loading->content != NULL;
}

void loading_destroy(struct loading *loading)
{
    if (!loading)
        return;
    loading->progress.cancelled = true;
    job_finish(loading->job);
    content_unref(loading->content);
    content_unref(loading->donor);
    dataset_destroy(loading->dataset);
    g_free(loading->source);
    g_free(loading);
}

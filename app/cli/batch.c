#include "cli/batch.h"

#include "show/loading.h"

bool batch_open(struct batch *batch, const struct scene *scene, const int size[2], struct error *err)
{
    if (!look_check_files(&scene->look, err))
        return false;
    struct loading *loading = loading_start(&(struct loading_desc){.scene = scene});
    batch->display =
        display_open(&(struct display_desc){.kind = DISPLAY_OFFSCREEN, .width = size[0], .height = size[1]}, err);
    if (batch->display) {
        batch->renderer = renderer_create((struct spare_context){0});
        if (loading_wait(loading, err))
            batch->content = content_ref(loading->content);
    }
    loading_destroy(loading);
    return batch->content != NULL;
}

void batch_close(struct batch *batch)
{
    renderer_destroy(batch->renderer);
    display_close(batch->display);
    content_unref(batch->content);
}

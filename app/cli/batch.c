#include "cli/batch.h"

#include "base/bar.h"
#include "show/loading.h"

#include <unistd.h>

/* On a terminal, for a load that takes long enough to wonder about. */
static void show_progress(const struct loading *loading)
{
    enum { TICK_US = 5000, TICKS_UNSEEN = 100, TICKS_A_BAR = 20 };
    int tick = 0;
    for (bool is_seen = isatty(STDERR_FILENO); is_seen && !loading_is_done(loading); g_usleep(TICK_US)) {
        if (++tick < TICKS_UNSEEN || tick % TICKS_A_BAR)
            continue;
        double fraction = loading->progress.fraction;
        g_autofree char *text = g_strdup_printf("loading, %.0f%%", 100 * fraction);
        bar_show(fraction, text);
    }
    if (tick >= TICKS_UNSEEN)
        bar_clear();
}

bool batch_open(struct batch *batch, const struct scene *scene, const int size[2], struct error *err)
{
    if (!look_check_files(&scene->look, err))
        return false;
    struct loading *loading = loading_start(&(struct loading_desc){.scene = scene});
    batch->display =
        display_open(&(struct display_desc){.kind = &display_offscreen, .width = size[0], .height = size[1]}, err);
    if (batch->display) {
        batch->renderer = renderer_create((struct spare_context){0});
        show_progress(loading);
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

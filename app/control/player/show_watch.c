#include "control/player/show_watch.h"

#include "base/clock.h"
#include "control/player/player.h"

/* Polling works on network folders too, and whichever way an editor saves. */
static const double CHECK_PERIOD_S = 0.5;

struct show_watch *show_watch_create(const struct file_stamp *stamp)
{
    struct show_watch *watch = g_new0(struct show_watch, 1);
    watch->stamp = *stamp;
    return watch;
}

void show_watch_destroy(struct show_watch *watch)
{
    if (!watch)
        return;
    edition_destroy(watch->reading);
    show_unref(watch->pending);
    g_free(watch);
}

void show_watch_check_soon(struct show_watch *watch)
{
    watch->next_check_s = 0;
}

static void take_edition(struct show_watch *watch, struct edition *edition, struct stage *stage)
{
    watch->stamp = edition->stamp;
    show_unref(watch->pending);
    watch->pending = g_steal_pointer(&edition->show);
    if (watch->pending) {
        stage_tell(stage, "the show has been edited; the next GO takes up the changes");
    } else if (strcmp(watch->fault.message, edition->err.message) != 0) {
        g_autofree char *message = g_strdup_printf("the show goes on as it was: %s", edition->err.message);
        stage_tell(stage, message);
    }
    watch->fault = watch->pending ? (struct error){0} : edition->err;
}

void show_watch_advance(struct show_watch *watch, struct stage *stage)
{
    const struct show *show = stage->player->show;
    if (!g_path_is_absolute(show->source)) {
        watch->checked_s = INFINITY;
        return;
    }
    if (watch->reading && edition_is_done(watch->reading)) {
        if (watch->reading->outcome != EDITION_UNCHANGED)
            take_edition(watch, watch->reading, stage);
        watch->checked_s = watch->reading_s;
        g_clear_pointer(&watch->reading, edition_destroy);
    }
    if (watch->reading || clock_now_s() < watch->next_check_s)
        return;
    watch->reading_s = clock_now_s();
    watch->next_check_s = watch->reading_s + CHECK_PERIOD_S;
    /* A fault may be mended in another file, such as a cube that was missing. */
    watch->reading = edition_reread(show, *watch->fault.message ? NULL : &watch->stamp);
}

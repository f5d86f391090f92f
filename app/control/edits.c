#include "control/edits.h"

#include "base/clock.h"
#include "control/player.h"

/* Polling works on network folders too, and whichever way an editor saves. */
static const double CHECK_PERIOD_S = 0.5;

struct edits *edits_create(const struct file_stamp *stamp)
{
    struct edits *edits = g_new0(struct edits, 1);
    edits->stamp = *stamp;
    return edits;
}

void edits_destroy(struct edits *edits)
{
    if (!edits)
        return;
    edition_destroy(edits->reading);
    show_unref(edits->pending);
    g_free(edits);
}

void edits_check_soon(struct edits *edits)
{
    edits->next_check_s = 0;
}

static void take_edition(struct edits *edits, struct edition *edition, struct stage *stage)
{
    edits->stamp = edition->stamp;
    show_unref(edits->pending);
    edits->pending = g_steal_pointer(&edition->show);
    if (edits->pending) {
        stage_tell(stage, "the show has been edited; the next GO takes up the changes");
    } else if (strcmp(edits->fault.message, edition->err.message) != 0) {
        g_autofree char *message = g_strdup_printf("the show goes on as it was: %s", edition->err.message);
        stage_tell(stage, message);
    }
    edits->fault = edits->pending ? (struct error){0} : edition->err;
}

void edits_advance(struct edits *edits, struct stage *stage)
{
    const struct show *show = stage->player->show;
    if (!g_path_is_absolute(show->source)) {
        edits->checked_s = INFINITY;
        return;
    }
    if (edits->reading && edition_is_done(edits->reading)) {
        if (edits->reading->outcome != EDITION_UNCHANGED)
            take_edition(edits, edits->reading, stage);
        edits->checked_s = edits->reading_s;
        g_clear_pointer(&edits->reading, edition_destroy);
    }
    if (edits->reading || clock_now_s() < edits->next_check_s)
        return;
    edits->reading_s = clock_now_s();
    edits->next_check_s = edits->reading_s + CHECK_PERIOD_S;
    /* A fault may be mended in another file, such as a cube that was missing. */
    edits->reading = edition_reread(show, *edits->fault.message ? NULL : &edits->stamp);
}

/* Exports run on workers, since measuring every source takes a while, and the review goes on meanwhile. */
#include "base/text.h"
#include "control/review/state.h"
#include "review/export.h"

enum { MOST_EXPORTS = 8 };

struct outgoing {
    uint64_t ticket;
    struct export_desc desc;
    struct progress progress;
    struct job *job;
};

static bool write_export(void *desc, struct error *err)
{
    return export_write(desc, err);
}

bool exports_start(struct stage *stage, uint64_t ticket, const char *path, struct error *err)
{
    struct review *review = stage->review;
    const struct roster *roster = review->records.roster;
    struct verdicts *verdicts = review->records.verdicts;
    if (review->exports.length >= MOST_EXPORTS)
        return error_set(err, "%d exports are under way already", MOST_EXPORTS);
    g_autofree char *name = path ? g_strdup(path) : g_strconcat(verdicts_summary(verdicts).path, ".xml", NULL);
    struct export_desc desc = {.path = name,
                               .content = stage->content,
                               .catalogue = roster->catalogue,
                               .labels = roster->labels,
                               .verdicts = verdicts};
    if (!export_check(&desc, err))
        return false;
    struct outgoing *out = g_new0(struct outgoing, 1);
    out->ticket = ticket;
    out->desc = desc;
    out->desc.path = g_steal_pointer(&name);
    out->desc.progress = &out->progress;
    content_ref(stage->content);
    catalogue_ref(roster->catalogue);
    if (roster->labels)
        labels_ref(roster->labels);
    review->records.readers++;
    g_queue_push_tail(&review->exports, out);
    return true;
}

static void finish(struct stage *stage, struct outgoing *out)
{
    struct error err;
    bool is_written = job_has_worked(out->job, &err);
    job_finish(out->job);
    g_autofree char *saved = g_strconcat("exported ", out->desc.path, NULL);
    if (!out->ticket)
        stage_tell(stage, is_written ? saved : err.message);
    if (is_written)
        server_reply(stage->server, out->ticket, text_json(out->desc.path));
    else
        server_refuse(stage->server, out->ticket, err.message);
    stage->review->records.readers--;
    labels_unref((struct labels *)out->desc.labels);
    catalogue_unref((struct catalogue *)out->desc.catalogue);
    content_unref((struct content *)out->desc.content);
    g_free((char *)out->desc.path);
    g_free(out);
}

void exports_advance(struct stage *stage, bool waits)
{
    GQueue *exports = &stage->review->exports;
    for (struct outgoing *out; (out = g_queue_peek_head(exports)); finish(stage, g_queue_pop_head(exports))) {
        if (!out->job)
            out->job = job_attempt(write_export, &out->desc);
        if (!waits && !job_is_done(out->job))
            return;
    }
}

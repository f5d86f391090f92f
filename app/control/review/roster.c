#include "control/review/roster.h"

#include "catalogue/of_mask.h"
#include "review/shortlist.h"
#include "review/sources.h"

static int revision_of(struct verdicts *verdicts)
{
    return verdicts ? verdicts_summary(verdicts).revision : 0;
}

static struct catalogue *add_edits(struct roster *roster)
{
    const struct roster_desc *desc = &roster->desc;
    if (desc->donor && desc->donor->labels == roster->labels)
        return catalogue_ref(desc->donor->catalogue);
    return sources_edited(desc->content, desc->original, roster->labels, &roster->err);
}

static int *invert(const GArray *rows, int count)
{
    int *indices = g_new(int, (size_t)count);
    for (int row = 0; row < count; row++)
        indices[row] = -1;
    for (guint i = 0; i < rows->len; i++)
        indices[g_array_index(rows, int, i)] = (int)i;
    return indices;
}

static bool is_removed(const struct roster *roster, int row)
{
    const struct labels *original = roster->labels ? mask_original(content_mask(roster->desc.content)) : NULL;
    const struct label_source *source =
        original != roster->labels ? catalogue_source(roster->catalogue, row, original) : NULL;
    return source && !labels_find(roster->labels, source->id);
}

static void index_rows(struct roster *roster)
{
    const struct catalogue *catalogue = roster->catalogue;
    roster->ranks = invert(roster->sorted, catalogue->count);
    roster->places = invert(roster->listed, catalogue->count);
    roster->standings = g_new(struct standing, (size_t)catalogue->count);
    for (int row = 0; row < catalogue->count; row++)
        roster->standings[row] =
            (struct standing){(uint8_t)verdicts_get(roster->desc.verdicts, catalogue->rows[row].id).verdict,
                              roster->places[row] >= 0, catalogue->rows[row].is_outside || is_removed(roster, row)};
    for (int row = 0; row < catalogue->count; row++)
        roster->undecided += roster->standings[row].verdict == VERDICT_NONE && !roster->standings[row].is_passed;
}

static void make(void *context)
{
    struct roster *roster = context;
    const struct arrangement *arrangement = &roster->desc.arrangement;
    if (!(roster->catalogue = add_edits(roster)))
        return;
    struct shortlist_desc desc = {roster->catalogue, roster->desc.verdicts, arrangement->sort, arrangement->descending,
                                  NULL};
    if (!(roster->sorted = shortlist_make(&desc, &roster->err)))
        return;
    desc.filter = arrangement->filter;
    roster->listed = *desc.filter ? shortlist_make(&desc, &roster->err) : g_array_ref(roster->sorted);
    if (roster->listed)
        index_rows(roster);
}

struct roster *roster_start(const struct roster_desc *desc)
{
    struct roster *roster = g_new0(struct roster, 1);
    roster->desc = *desc;
    content_ref(desc->content);
    catalogue_ref(desc->original);
    roster->desc.arrangement.sort = g_strdup(desc->arrangement.sort);
    roster->desc.arrangement.filter = g_strdup(desc->arrangement.filter);
    roster->labels = content_labels(desc->content);
    roster->verdicts_revision = revision_of(desc->verdicts);
    roster->job = job_start(make, roster);
    return roster;
}

void roster_destroy(struct roster *roster)
{
    if (!roster)
        return;
    job_finish(roster->job);
    g_clear_pointer(&roster->sorted, g_array_unref);
    g_clear_pointer(&roster->listed, g_array_unref);
    g_free(roster->ranks);
    g_free(roster->places);
    g_free(roster->standings);
    catalogue_unref(roster->catalogue);
    labels_unref(roster->labels);
    g_free((char *)roster->desc.arrangement.sort);
    g_free((char *)roster->desc.arrangement.filter);
    catalogue_unref(roster->desc.original);
    content_unref(roster->desc.content);
    g_free(roster);
}

bool roster_is_fresh(const struct roster *roster)
{
    struct labels *labels = content_labels(roster->desc.content);
    bool is_fresh = labels == roster->labels && revision_of(roster->desc.verdicts) == roster->verdicts_revision;
    labels_unref(labels);
    return is_fresh;
}

int roster_step(const struct roster *roster, int row, int direction, GHashTable *also)
{
    int count = roster->catalogue->count, from = row >= 0 ? roster->ranks[row] : direction > 0 ? -1 : count;
    for (int rank = from + direction; rank >= 0 && rank < count; rank += direction) {
        int found = g_array_index(roster->sorted, int, rank);
        const struct catalogue_row *source = &roster->catalogue->rows[found];
        if (!roster->standings[found].is_passed &&
            (roster->places[found] >= 0 || (also && g_hash_table_contains(also, &source->id))))
            return found;
    }
    return -1;
}

const char *roster_mask_change(const struct roster *roster, int row)
{
    return roster->labels ? catalogue_change(roster->catalogue, row, mask_original(content_mask(roster->desc.content)),
                                             roster->labels)
                          : NULL;
}

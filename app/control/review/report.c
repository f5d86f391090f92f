/* The review described for consoles, scripts and the wrist panel. */
#include "base/text.h"
#include "control/exhibit/unattended.h"
#include "control/review/card_json.h"
#include "control/review/state.h"
#include "render/overlay/card_words.h"

static json_t *id_json(const struct roster *roster, int row)
{
    return row < 0 ? json_null() : json_integer(roster->catalogue->rows[row].id);
}

static json_t *index_json(int index, int origin)
{
    return index < 0 ? json_null() : json_integer(index + origin);
}

json_t *review_status_json(const struct stage *stage)
{
    const struct records *records = &stage->review->records;
    const struct roster *roster = review_roster(stage);
    if (!roster || !records->verdicts)
        return json_null();
    struct verdicts_summary summary = verdicts_summary(records->verdicts);
    int row = review_row(stage);
    return json_pack("{so so so si si si si si si si}", "file", text_json(summary.path), "source", id_json(roster, row),
                     "place", index_json(roster_place(roster, row), 1), "listed", roster->listed->len, "total",
                     roster->catalogue->count, "outside", roster->catalogue->outside_count, "real",
                     summary.counts[VERDICT_REAL], "artefact", summary.counts[VERDICT_ARTEFACT], "edit",
                     summary.counts[VERDICT_EDIT], "revision", records->revision);
}

/* A mask's sources are counted before they have been listed. */
static json_t *count_json(const struct stage *stage)
{
    const struct roster *roster = review_roster(stage);
    const struct catalogue *catalogue = roster ? roster->catalogue : stage->content ? stage->content->catalogue : NULL;
    if (catalogue)
        return json_integer(catalogue->count);
    struct labels *labels = stage->content ? content_labels(stage->content) : NULL;
    if (!labels)
        return json_null();
    size_t count;
    labels_sources(labels, &count);
    labels_unref(labels);
    return json_integer((json_int_t)count);
}

void review_add_status(json_t *status, const struct stage *stage)
{
    json_object_set_new(status, "review", review_status_json(stage));
    json_object_set_new(status, "sources", count_json(stage));
}

char *review_describe(const struct stage *stage)
{
    json_auto_t *count = count_json(stage);
    if (json_is_null(count) || stage->player->show || unattended_is_on(stage))
        return NULL;
    const struct roster *roster = review_roster(stage);
    int row = review_row(stage);
    if (row < 0)
        return g_strdup_printf("%d sources", (int)json_integer_value(count));
    enum verdict verdict = roster->standings[row].verdict;
    g_autofree char *place = roster->places[row] < 0
                                 ? g_strdup("not listed")
                                 : g_strdup_printf("%d of %u", roster->places[row] + 1, roster->listed->len);
    return g_strdup_printf("Source %s, %s: %s", stage->scene.source, place,
                           verdict == VERDICT_NONE ? "no verdict" : verdict_word(verdict));
}

static json_t *columns_json(const struct catalogue *catalogue)
{
    const struct table *table = catalogue->table;
    json_t *columns = json_array();
    for (int i = 0; i < table_column_count(table); i++) {
        const struct column *column = table_column(table, i);
        json_array_append_new(columns, json_pack("{so so si}", "name", text_json(column->name), "unit",
                                                 text_json(column->unit), "rank", card_column_rank(catalogue, i)));
    }
    return columns;
}

static json_t *row_json(const struct records *records, int row)
{
    const struct catalogue *catalogue = records->roster->catalogue;
    const struct catalogue_row *source = &catalogue->rows[row];
    struct judgement judgement = verdicts_get(records->verdicts, source->id);
    json_t *cells = json_array();
    for (int i = 0; i < table_column_count(catalogue->table); i++)
        json_array_append_new(cells, column_json(table_column(catalogue->table, i), row));
    return json_pack("{sI so ss so sb ss? so}", "id", (json_int_t)source->id, "name", text_json(source->name),
                     "verdict", verdict_word(judgement.verdict), "note", text_json(judgement.note), "outside",
                     source->is_outside, "mask", roster_mask_change(records->roster, row), "cells", cells);
}

json_t *review_sources_json(const struct stage *stage, int first, int count)
{
    const struct records *records = &stage->review->records;
    const struct roster *roster = records->roster;
    const struct arrangement *arrangement = &roster->desc.arrangement;
    json_t *rows = json_array();
    for (int i = 0; i < MIN(count, (int)roster->listed->len - first); i++)
        json_array_append_new(rows, row_json(records, g_array_index(roster->listed, int, first + i)));
    json_t *sort = *arrangement->sort
                       ? json_pack("{so sb}", "column", text_json(arrangement->sort), "down", arrangement->descending)
                       : json_null();
    return json_pack("{si si si si si so so so so so}", "total", roster->catalogue->count, "undecided",
                     roster->undecided, "listed", roster->listed->len, "outside", roster->catalogue->outside_count,
                     "first", first, "current", index_json(roster_place(roster, review_row(stage)), 0), "sort", sort,
                     "filter", text_json(arrangement->filter), "columns", columns_json(roster->catalogue), "rows",
                     rows);
}

json_t *review_card_json(const struct review *review, const struct card *card)
{
    if (!card)
        return json_null();
    const struct roster *roster = review->records.roster;
    struct judgement judgement = verdicts_get(review->records.verdicts, card_row(card)->id);
    json_t *json = card_json(card, judgement.verdict, judgement.note);
    int row = catalogue_find(roster->catalogue, card_row(card)->id);
    json_object_set_new(json, "mask", json_pack("s?", row < 0 ? NULL : roster_mask_change(roster, row)));
    return json;
}

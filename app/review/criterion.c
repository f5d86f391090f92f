#include "review/criterion.h"

#include "base/suggest.h"

#include <errno.h>
#include <math.h>

bool criterion_find(const struct shortlist_desc *desc, const char *name, struct criterion *criterion, struct error *err)
{
    static const char *const own[BY_COLUMN] = {"id", "name", "verdict", "note", "outside"};
    const struct table *table = desc->catalogue->table;
    struct suggestion suggestion = {.typed = name};
    *criterion = (struct criterion){.desc = desc};
    for (; criterion->kind < BY_COLUMN; criterion->kind++) {
        criterion->is_numeric = criterion->kind == BY_ID;
        if (g_ascii_strcasecmp(name, own[criterion->kind]) == 0)
            return true;
    }
    int index = table_find(table, name);
    if (index >= 0) {
        criterion->column = table_column(table, index);
        criterion->is_numeric = column_is_numeric(criterion->column);
        return true;
    }
    for (int i = 0; i < BY_COLUMN + table_column_count(table); i++)
        suggestion_offer(&suggestion, i < BY_COLUMN ? own[i] : table_column(table, i - BY_COLUMN)->name);
    return suggestion_refuse(&suggestion, "column", err);
}

const char *criterion_text(const struct criterion *criterion, int row)
{
    const struct catalogue_row *entry = criterion->desc->catalogue->rows + row;
    switch (criterion->kind) {
    case BY_VERDICT:
        return verdict_word(verdicts_get(criterion->desc->verdicts, entry->id).verdict);
    case BY_NOTE:
        return verdicts_get(criterion->desc->verdicts, entry->id).note;
    case BY_OUTSIDE:
        return entry->is_outside ? "T" : "F";
    case BY_COLUMN:
        return column_text(criterion->column, row);
    default:
        return entry->name;
    }
}

long double criterion_parse(const char *text)
{
    char *end;
    errno = 0;
    gint64 whole = g_ascii_strtoll(text, &end, 10);
    if (end > text && !*end && errno == 0)
        return whole;
    double number = g_ascii_strtod(text, &end);
    return end > text && !*end ? number : NAN;
}

long double criterion_number(const struct criterion *criterion, int row)
{
    if (criterion->kind == BY_ID)
        return criterion->desc->catalogue->rows[row].id;
    return criterion_parse(criterion_text(criterion, row));
}

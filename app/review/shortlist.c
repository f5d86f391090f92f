#include "review/shortlist.h"

#include "review/criterion.h"

#include <math.h>

struct sort_key {
    long double number;
    const char *text; /* NULL where the criterion is numeric */
    int row;
    bool is_null;
};

static int compare_keys(const void *first, const void *second, void *is_descending)
{
    const struct sort_key *a = first, *b = second;
    if (a->is_null || b->is_null)
        return a->is_null - b->is_null;
    int order = a->text ? strverscmp(a->text, b->text) : (a->number > b->number) - (a->number < b->number);
    return *(bool *)is_descending ? -order : order;
}

static void sort_rows(GArray *rows, const struct criterion *criterion)
{
    g_autoptr(GArray) keys = g_array_sized_new(false, false, sizeof(struct sort_key), rows->len);
    for (guint i = 0; i < rows->len; i++) {
        struct sort_key key = {.row = g_array_index(rows, int, i)};
        if (criterion->is_numeric)
            key.number = criterion_number(criterion, key.row);
        else
            key.text = criterion_text(criterion, key.row);
        key.is_null = key.text ? !*key.text : isnan(key.number);
        g_array_append_val(keys, key);
    }
    g_array_sort_with_data(keys, compare_keys, &(bool){criterion->desc->descending}); /* which is stable */
    for (guint i = 0; i < rows->len; i++)
        g_array_index(rows, int, i) = g_array_index(keys, struct sort_key, i).row;
}

GArray *shortlist_make(const struct shortlist_desc *desc, struct error *err)
{
    struct criterion criterion;
    bool is_sorted = desc->sort && *desc->sort;
    if (is_sorted && !criterion_find(desc, desc->sort, &criterion, err))
        return NULL;
    g_autofree bool *passes = filter_rows(desc, err);
    if (!passes)
        return NULL;
    GArray *rows = g_array_sized_new(false, false, sizeof(int), (guint)desc->catalogue->count);
    for (int row = 0; row < desc->catalogue->count; row++)
        if (passes[row])
            g_array_append_val(rows, row);
    if (is_sorted)
        sort_rows(rows, &criterion);
    return rows;
}

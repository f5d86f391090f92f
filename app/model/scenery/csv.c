#include "model/scenery/csv.h"

static void read_quoted(struct csv *csv, GString *cell)
{
    for (csv->at++; *csv->at && (*csv->at != '"' || csv->at[1] == '"'); csv->at++) {
        csv->newlines += *csv->at == '\n';
        g_string_append_c(cell, *csv->at);
        csv->at += *csv->at == '"';
    }
    csv->is_unclosed = !*csv->at;
    csv->at += !csv->is_unclosed;
}

static char *read_cell(struct csv *csv)
{
    GString *cell = g_string_new(NULL);
    csv->at += strspn(csv->at, " ");
    if (*csv->at == '"')
        read_quoted(csv, cell);
    size_t length = strcspn(csv->at, (char[]){csv->separator, '\n', 0});
    g_string_append_len(cell, csv->at, (gssize)length);
    csv->at += length;
    g_string_replace(cell, "\xc2\xa0", " ", 0); /* a no-break space */
    return g_strstrip(g_string_free(cell, false));
}

/* Returns whether it holds anything. */
static bool read_row(struct csv *csv, GPtrArray *cells)
{
    bool has_text = false;
    g_ptr_array_set_size(cells, 0);
    csv->line = csv->newlines + 1;
    for (bool goes_on = *csv->at != '#'; goes_on; csv->at += goes_on) {
        char *cell = read_cell(csv);
        g_ptr_array_add(cells, cell);
        has_text |= *cell != 0;
        goes_on = *csv->at == csv->separator;
    }
    csv->at += strcspn(csv->at, "\n");
    csv->at += *csv->at == '\n';
    csv->newlines++;
    return has_text;
}

bool csv_next(struct csv *csv, GPtrArray *cells)
{
    while (*csv->at)
        if (read_row(csv, cells))
            return true;
    return false;
}

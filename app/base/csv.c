#include "base/csv.h"

enum { MOST_TITLE_ROWS = 50, MOST_TOP_COMMENTS = 5000 };

static const char separators[] = ",;\t| ";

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

static void blank_no_break_spaces(char *text)
{
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool is_space = at[0] == '\xc2' && at[1] == '\xa0';
        *out++ = (char)(is_space ? ' ' : *at);
        at += is_space;
    }
    *out = 0;
}

static char *read_cell(struct csv *csv)
{
    bool is_spaced = csv->separator == ' ';
    GString *cell = g_string_new(NULL);
    csv->at += strspn(csv->at, is_spaced ? " \t" : " ");
    if (*csv->at == '"')
        read_quoted(csv, cell);
    size_t length = strcspn(csv->at, (char[]){csv->separator, '\n', is_spaced ? '\t' : 0, 0});
    g_string_append_len(cell, csv->at, (gssize)length);
    csv->at += length;
    blank_no_break_spaces(cell->str);
    return g_strstrip(g_string_free(cell, false));
}

/* Returns whether another cell follows. */
static bool pass_separator(struct csv *csv)
{
    if (csv->separator == ' ') {
        csv->at += strspn(csv->at, " \t");
        return *csv->at && *csv->at != '\n';
    }
    bool is_there = *csv->at == csv->separator;
    csv->at += is_there;
    return is_there;
}

static const char *next_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

/* Returns whether it holds anything. */
static bool read_row(struct csv *csv, GPtrArray *cells)
{
    bool has_text = false, is_comment = *csv->at == '#';
    g_ptr_array_set_size(cells, 0);
    csv->line = csv->newlines + 1;
    csv->comments += is_comment;
    for (bool goes_on = !is_comment && *csv->at != '\n'; goes_on && cells->len < CSV_MOST_CELLS;
         goes_on = pass_separator(csv)) {
        char *cell = read_cell(csv);
        g_ptr_array_add(cells, cell);
        has_text |= *cell != 0;
    }
    csv->at = next_line(csv->at);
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

static bool read_comment(struct csv *csv, const char *line, int newlines, char separator, GPtrArray *cells)
{
    g_autofree char *alone = g_strndup(line + 1, strcspn(line + 1, "\n"));
    *csv = (struct csv){.at = alone, .separator = separator, .newlines = newlines, .headings = line};
    bool has_text = read_row(csv, cells);
    csv->at = next_line(line);
    return has_text;
}

/* The last that fits, since those above it may be prose. */
static bool find_commented(struct csv *csv, const char *text, csv_recogniser *is_header, void *context,
                           GPtrArray *header)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (const char *at = text; (*at == '#' || *at == '\n') && lines->len < MOST_TOP_COMMENTS; at = next_line(at))
        g_ptr_array_add(lines, (char *)at);
    for (int i = (int)lines->len - 1; i >= 0; i--) {
        const char *line = lines->pdata[i];
        for (const char *separator = separators; *line == '#' && *separator; separator++)
            if (read_comment(csv, line, i, *separator, header) && is_header(context, header))
                return true;
    }
    return false;
}

bool csv_find_header(struct csv *csv, const char *text, csv_recogniser *is_header, void *context, GPtrArray *header)
{
    for (const char *separator = separators; *separator; separator++) {
        *csv = (struct csv){.at = text, .separator = *separator};
        for (int row = 0; row < MOST_TITLE_ROWS && csv_next(csv, header); row++)
            if (is_header(context, header))
                return true;
    }
    return find_commented(csv, text, is_header, context, header);
}

bool csv_check_row(const struct csv *csv, const GPtrArray *cells, guint headings, struct error *err)
{
    if (csv->is_unclosed)
        return error_set(err, "a double quote is never closed");
    for (guint i = headings; i < cells->len; i++)
        if (*(char *)cells->pdata[i])
            return error_set(err, "more cells than headings; use a decimal point, and put text with '%c' in quotes",
                             csv->separator);
    return g_ascii_strcasecmp(cells->pdata[0], "total") != 0 ||
           error_set(err, "a row of totals does not belong in a catalogue; delete it");
}

char *csv_plain_name(const char *heading)
{
    GString *name = g_string_new(NULL);
    for (; *heading && !strchr("([", *heading); heading++)
        if (g_ascii_isalnum(*heading))
            g_string_append_c(name, g_ascii_tolower(*heading));
    return g_string_free(name, false);
}

int csv_name_rank(const char *names, const char *plain_name)
{
    size_t length = strlen(plain_name);
    for (const char *at = names; length && (at = strstr(at, plain_name)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return (int)(at - names);
    return -1;
}

static bool is_formula(const char *text)
{
    text += strspn(text, " \t\r\n");
    return *text && strchr("=+-@", *text);
}

const char *csv_unguard(const char *cell)
{
    return cell + (*cell == '\'' && is_formula(cell + 1));
}

void csv_append_text(GString *row, const char *text)
{
    g_string_append(row, is_formula(text) ? "\"'" : "\"");
    for (; *text; text++) {
        if (*text == '"')
            g_string_append_c(row, '"');
        g_string_append_c(row, *text);
    }
    g_string_append_c(row, '"');
}

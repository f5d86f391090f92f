/* Numbers as spreadsheets show them. */
#include "base/csv.h"

static size_t count_digits(const char *at)
{
    size_t count = 0;
    while (g_ascii_isdigit(at[count]))
        count++;
    return count;
}

static const char *take_digits(const char *at, GString *plain)
{
    size_t count = count_digits(at);
    if (plain)
        g_string_append_len(plain, at, (gssize)count);
    return at + count;
}

static void put(GString *plain, char character)
{
    if (plain)
        g_string_append_c(plain, character);
}

static const char *take_sign(const char *at, GString *plain)
{
    bool is_typeset = strncmp(at, "\xe2\x88\x92", 3) == 0;
    if (*at == '-' || is_typeset)
        put(plain, '-');
    return at + (is_typeset ? 3 : *at == '-' || *at == '+');
}

/* `grouping` has the marks that may stand between thousands. `plain` may be NULL. */
static bool read_number(const char *at, char decimal_mark, const char *grouping, GString *plain)
{
    if (plain)
        g_string_truncate(plain, 0);
    const char *start = take_sign(at, plain);
    at = take_digits(start, plain);
    bool has_digits = at > start;
    char mark = *at;
    if (has_digits && at - start <= 3 && *start != '0' && mark && strchr(grouping, mark))
        while (*at == mark && count_digits(at + 1) == 3)
            at = take_digits(at + 1, plain);
    if (*at == decimal_mark) {
        has_digits |= g_ascii_isdigit(at[1]);
        put(plain, '.');
        at = take_digits(at + 1, plain);
    }
    if (*at == 'e' || *at == 'E') {
        put(plain, 'e');
        at = take_sign(at + 1, plain);
        has_digits &= g_ascii_isdigit(*at);
        at = take_digits(at, plain);
    }
    return has_digits && !*at;
}

static bool read_with(char decimal_mark, const char *cell, GString *plain)
{
    return read_number(cell, decimal_mark, decimal_mark == '.' ? ",' " : ".' ", plain);
}

char csv_decimal_mark(const char *cell)
{
    bool point = read_with('.', cell, NULL), comma = read_with(',', cell, NULL);
    return (char)(point == comma ? 0 : point ? '.' : ',');
}

bool csv_number(const struct csv *csv, const char *cell, GString *plain)
{
    if (csv->decimal_mark)
        return read_with(csv->decimal_mark, cell, plain);
    /* Where commas separate the cells, the one in 1,234 may mark thousands. */
    return read_number(cell, '.', "", plain) ||
           ((csv->separator != ',' || csv_decimal_mark(cell) == ',') && read_number(cell, ',', "", plain));
}

/* The language of filters. Each rule gives one flag for each row, or NULL with the reason. */
#include "base/text.h"
#include "review/criterion.h"

#include <math.h>

enum { MOST_BYTES = 500, MOST_DEPTH = 20 };
enum relation { BELOW = 1, EQUAL = 2, ABOVE = 4, CONTAINS = 8 };

static const struct {
    const char *sign;
    unsigned relations;
} signs[] = {{"<=", BELOW | EQUAL}, {">=", ABOVE | EQUAL}, {"==", EQUAL}, {"!=", BELOW | ABOVE}, {"<>", BELOW | ABOVE},
             {"<", BELOW},          {">", ABOVE},          {"=", EQUAL},  {"~", CONTAINS}};

struct parser {
    const struct shortlist_desc *desc;
    const char *at;
    int count, depth;
    struct error *err;
};

static const char ends_word[] = " \t()<>=!~&|";

static bool accept(struct parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t");
    size_t length = strlen(token);
    bool is_there = g_ascii_strncasecmp(parser->at, token, length) == 0 &&
                    (!g_ascii_isalpha(*token) || strchr(ends_word, parser->at[length]));
    parser->at += is_there ? length : 0;
    return is_there;
}

static bool expected(const struct parser *parser, const char *what)
{
    return *parser->at ? error_set(parser->err, "the filter needs %s before '%.40s'", what, parser->at)
                       : error_set(parser->err, "the filter needs %s at its end", what);
}

static char *read_word(struct parser *parser, const char *what)
{
    const char *start = parser->at += strspn(parser->at, " \t");
    bool is_quoted = *start == '"' || *start == '\'';
    size_t length = is_quoted ? strcspn(start + 1, (char[]){*start, 0}) : strcspn(start, ends_word);
    parser->at += length + is_quoted;
    if (is_quoted ? !*parser->at : length == 0) {
        expected(parser, is_quoted ? "a closing quote" : what);
        return NULL;
    }
    parser->at += is_quoted;
    return g_strndup(start + is_quoted, length);
}

static bool *new_flags(const struct parser *parser)
{
    return g_new0(bool, (gsize)parser->count + 1);
}

/* Gives the text that the rows have for what was typed, or NULL if none can have it. */
static const char *spell(const struct criterion *criterion, const char *value, struct error *err)
{
    enum verdict verdict;
    if (criterion->kind == BY_VERDICT)
        return verdict_parse(value, &verdict, err) ? verdict_word(verdict) : NULL;
    if (criterion->kind != BY_OUTSIDE && !(criterion->column && criterion->column->type == COLUMN_BOOLEAN))
        return value;
    if (g_regex_match_simple("^(t|true|yes|on|1)$", value, G_REGEX_CASELESS, 0))
        return "T";
    if (g_regex_match_simple("^(f|false|no|off|0)$", value, G_REGEX_CASELESS, 0))
        return "F";
    error_set(err, "compare that with true or false, not '%.40s'", value);
    return NULL;
}

static bool *compare_texts(const struct parser *parser, const struct criterion *criterion, unsigned relations,
                           const char *value)
{
    bool *flags = new_flags(parser);
    for (int row = 0; row < parser->count; row++) {
        const char *text = criterion_text(criterion, row);
        int order = g_ascii_strcasecmp(text, value);
        flags[row] = relations == CONTAINS ? strcasestr(text, value) != NULL
                                           : (relations & (order < 0   ? BELOW
                                                           : order > 0 ? ABOVE
                                                                       : EQUAL)) != 0;
    }
    return flags;
}

/* A null passes no comparison, except that it equals none. */
static bool *compare_numbers(const struct parser *parser, const struct criterion *criterion, unsigned relations,
                             long double value)
{
    bool *flags = new_flags(parser);
    for (int row = 0; row < parser->count; row++) {
        long double number = criterion_number(criterion, row);
        unsigned relation = number < value ? BELOW : number > value ? ABOVE : number == value ? EQUAL : 0;
        if (isnan(value))
            relation = isnan(number) ? EQUAL : ABOVE;
        flags[row] = (relations & relation) != 0;
    }
    return flags;
}

static bool *compare(struct parser *parser, const char *name, unsigned relations)
{
    struct criterion criterion;
    if (!criterion_find(parser->desc, name, &criterion, parser->err))
        return NULL;
    g_autofree char *value = read_word(parser, "a value");
    if (!value)
        return NULL;
    long double number = criterion_parse(value);
    if (!criterion.is_numeric && !isnan(number) && !(relations & BELOW) != !(relations & ABOVE)) {
        error_set(parser->err, "%.40s holds text, so it is neither above nor below a number", name);
        return NULL;
    }
    if (!criterion.is_numeric) {
        const char *text = relations == CONTAINS ? value : spell(&criterion, value, parser->err);
        return text ? compare_texts(parser, &criterion, relations, text) : NULL;
    }
    if (relations != CONTAINS && (!isnan(number) || g_ascii_strcasecmp(value, "none") == 0))
        return compare_numbers(parser, &criterion, relations, number);
    error_set(parser->err, "%.40s holds numbers: compare it with =, !=, < or > to one such as 2.5, not '%.40s'", name,
              value);
    return NULL;
}

static bool *search_names(const struct parser *parser, const char *word)
{
    bool *flags = compare_texts(parser, &(struct criterion){parser->desc, .kind = BY_NAME}, CONTAINS, word);
    gint64 id;
    int row = whole_parse(word, &id) ? catalogue_find(parser->desc->catalogue, id) : -1;
    if (row >= 0)
        flags[row] = true;
    return flags;
}

static bool *read_test(struct parser *parser)
{
    g_autofree char *word = read_word(parser, "a column or a word");
    for (size_t i = 0; word && i < G_N_ELEMENTS(signs); i++)
        if (accept(parser, signs[i].sign))
            return compare(parser, word, signs[i].relations);
    return word ? search_names(parser, word) : NULL;
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): the analyser does not know g_autofree */
static bool *read_alternatives(struct parser *parser);

static bool *read_term(struct parser *parser) /* NOLINT(misc-no-recursion): MOST_DEPTH bounds it */
{
    bool is_negated = false;
    while (accept(parser, "not"))
        is_negated = !is_negated;
    g_autofree bool *flags = NULL;
    if (!accept(parser, "(")) {
        flags = read_test(parser);
    } else if (++parser->depth > MOST_DEPTH) {
        error_set(parser->err, "the filter has too many brackets (the limit is %d deep)", MOST_DEPTH);
    } else {
        flags = read_alternatives(parser);
        parser->depth--;
        if (flags && !accept(parser, ")") && !expected(parser, "a closing bracket"))
            return NULL;
    }
    for (int row = 0; flags && row < parser->count; row++)
        flags[row] ^= is_negated;
    return g_steal_pointer(&flags);
}

static bool accept_or(struct parser *parser)
{
    return accept(parser, "or") || accept(parser, "||");
}

/* Terms side by side must all hold, as if "and" stood between them. */
static bool goes_on(struct parser *parser)
{
    struct parser ahead = *parser;
    return accept(parser, "and") || accept(parser, "&&") || (*parser->at && *parser->at != ')' && !accept_or(&ahead));
}

static bool *read_alternatives(struct parser *parser) /* NOLINT(misc-no-recursion) */
{
    g_autofree bool *any = new_flags(parser), *all = new_flags(parser);
    do {
        memset(all, true, (size_t)parser->count);
        do {
            g_autofree bool *term = read_term(parser);
            if (!term)
                return NULL;
            for (int row = 0; row < parser->count; row++)
                all[row] &= term[row];
        } while (goes_on(parser));
        for (int row = 0; row < parser->count; row++)
            any[row] |= all[row];
    } while (accept_or(parser));
    return g_steal_pointer(&any);
}

bool *filter_rows(const struct shortlist_desc *desc, struct error *err)
{
    struct parser parser = {desc, desc->filter ? desc->filter : "", desc->catalogue->count, .err = err};
    if (strlen(parser.at) > MOST_BYTES) {
        error_set(err, "the filter is too long (the limit is %d bytes)", MOST_BYTES);
        return NULL;
    }
    if (!parser.at[strspn(parser.at, " \t")])
        return memset(new_flags(&parser), true, (size_t)parser.count);
    g_autofree bool *flags = read_alternatives(&parser);
    return flags && (!*parser.at || expected(&parser, "an opening bracket")) ? g_steal_pointer(&flags) : NULL;
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

#include "cube/fits/header.h"

#include "base/text.h"

#include <math.h>

enum { KEY_BYTES = 8 };

struct header *header_create(void)
{
    struct header *header = g_new(struct header, 1);
    header->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    header->conflicts = g_ptr_array_new_with_free_func(g_free);
    return header;
}

void header_destroy(struct header *header)
{
    if (!header)
        return;
    g_hash_table_unref(header->values);
    g_ptr_array_unref(header->conflicts);
    g_free(header);
}

static char *parse_value(const char *text)
{
    text += strspn(text, " ");
    if (*text != '\'')
        return g_strstrip(g_strndup(text, strcspn(text, "/")));
    GString *value = g_string_new(NULL);
    for (text++; *text && (*text != '\'' || *++text == '\''); text++)
        g_string_append_c(value, *text);
    return g_strstrip(g_string_free(value, false));
}

static void store(struct header *header, const char *key, const char *value)
{
    const char *earlier = g_hash_table_lookup(header->values, key);
    /* The layout is given by the first cards. Any other repeat is taken as a correction, as wcslib takes it. */
    if (earlier && (!*value || g_str_has_prefix(key, "NAXIS") || g_str_equal(key, "BITPIX")))
        return;
    if (earlier && *earlier && !g_str_equal(earlier, value))
        g_ptr_array_add(header->conflicts, g_strdup(key));
    g_hash_table_insert(header->values, g_strdup(key), g_strdup(value));
}

bool header_add_card(struct header *header, const char *card, size_t length)
{
    char text[CARD_BYTES + 1] = {0};
    for (size_t i = 0; i < MIN(length, CARD_BYTES); i++)
        text[i] = (char)(card[i] && card[i] != '\t' ? card[i] : ' ');
    const char *equals = memchr(text, '=', KEY_BYTES + 1);
    g_autofree char *key = g_strstrip(g_ascii_strup(text, equals ? equals - text : KEY_BYTES));
    if (!equals)
        return !g_str_equal(key, "END");
    g_autofree char *value = parse_value(equals + 1);
    store(header, key, value);
    return true;
}

void header_inherit(struct header *header, const struct header *parent, const char *key)
{
    if (!*header_text(header, key) && *header_text(parent, key))
        store(header, key, header_text(parent, key));
}

struct header_key header_key(const char *format, ...)
{
    struct header_key key;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(key.text, sizeof key.text, format, arguments);
    va_end(arguments);
    return key;
}

const char *header_text(const struct header *header, const char *key)
{
    const char *value = g_hash_table_lookup(header->values, key);
    return value ? value : "";
}

double header_number(const struct header *header, const char *key, double fallback)
{
    char text[CARD_BYTES];
    g_strlcpy(text, header_text(header, key), sizeof text);
    g_strdelimit(text, "Dd", 'E');
    g_strdelimit(text, ",", '.'); /* from writers that ran in a locale with a decimal comma */
    double number;
    return number_parse(text, &number, NULL) ? number : fallback;
}

const char *header_axis_text(const struct header *header, const char *stem, int axis)
{
    return header_text(header, header_key("%s%d", stem, axis + 1).text);
}

double header_axis_number(const struct header *header, const char *stem, int axis, double fallback)
{
    return header_number(header, header_key("%s%d", stem, axis + 1).text, fallback);
}

double header_matrix(const struct header *header, const char *stem, int row, int column, double fallback)
{
    fallback = header_number(header, header_key("%s%03d%03d", stem, row + 1, column + 1).text, fallback);
    fallback = header_number(header, header_key("%s%02d_%02d", stem, row + 1, column + 1).text, fallback);
    return header_number(header, header_key("%s%d_%d", stem, row + 1, column + 1).text, fallback);
}

bool header_is_garbled(const struct header *header, const char *key)
{
    return *header_text(header, key) && isnan(header_number(header, key, NAN));
}

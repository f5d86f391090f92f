#include "base/text.h"

#include <glib.h>
#include <math.h>

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(printable, g_unichar_iscntrl(character) ? '?' : character);
    }
    return g_string_free(printable, false);
}

char *text_shell_line(char *const *words)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (; *words; words++) {
        bool is_plain = g_regex_match_simple("^[\\w./+-]+$", *words, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
        g_autofree char *word = is_plain ? g_strdup(*words) : g_shell_quote(*words);
        g_string_append_printf(line, "%s%s", line->len ? " " : "", word);
    }
    return text_printable(line->str);
}

json_t *text_json(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *number_json(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

bool number_parse(const char *text, double *number, const char **rest)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    if (rest)
        *rest = end;
    return end != text && isfinite(*number) && (rest || !*end);
}

bool whole_parse(const char *text, int64_t *number)
{
    return g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, number, NULL);
}

struct number_text number_format(double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    struct number_text result;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(result.text, sizeof result.text, formats[i], number);
        if (g_ascii_strtod(result.text, NULL) == number)
            break;
    }
    return result;
}

struct number_text number_format_float(float number)
{
    static const char *const formats[] = {"%.6g", "%.7g", "%.8g", "%.9g"};
    struct number_text result;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(result.text, sizeof result.text, formats[i], number);
        if ((float)g_ascii_strtod(result.text, NULL) == number)
            break;
    }
    return result;
}

struct number_text whole_format(int64_t number)
{
    struct number_text result;
    g_snprintf(result.text, sizeof result.text, "%" G_GINT64_FORMAT, number);
    return result;
}

bool sizes_parse(const char *text, int count, int max, int *sizes)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX,", -1);
    if (g_strv_length(parts) != (guint)count)
        return false;
    for (int i = 0; i < count; i++) {
        gint64 size;
        if (!g_ascii_string_to_signed(g_strstrip(parts[i]), 10, 1, max, &size, NULL))
            return false;
        sizes[i] = (int)size;
    }
    return true;
}

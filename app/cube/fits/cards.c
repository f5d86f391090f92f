#include "cube/fits/cards.h"

#include "base/text.h"

#include <math.h>

enum { TEXT_BYTES = 68, HISTORY_BYTES = 72 };

static void append_card(GString *cards, const char *start, const char *rest)
{
    char card[CARD_BYTES + 1];
    g_snprintf(card, sizeof card, "%s%-80s", start, rest);
    for (size_t i = 0; i < CARD_BYTES; i++)
        g_string_append_c(cards, g_ascii_isprint(card[i]) ? card[i] : '?');
}

void card_literal(GString *cards, const char *key, const char *value)
{
    g_autofree char *aligned = g_strdup_printf("%20s", value);
    append_card(cards, header_key("%-8s= ", key).text, aligned);
}

void card_integer(GString *cards, const char *key, gint64 value)
{
    card_literal(cards, key, header_key("%" G_GINT64_FORMAT, value).text);
}

void card_number(GString *cards, const char *key, double value)
{
    if (!isfinite(value))
        return;
    struct number_text number = number_format(value);
    if (!strpbrk(number.text, ".e"))
        g_strlcat(number.text, ".0", sizeof number.text);
    card_literal(cards, key, g_strdelimit(number.text, "e", 'E'));
}

void card_text(GString *cards, const char *key, const char *value)
{
    if (!value || !*value)
        return;
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (; *value && escaped->len + (*value == '\'') < TEXT_BYTES; value++) {
        if (*value == '\'')
            g_string_append_c(escaped, '\'');
        g_string_append_c(escaped, *value);
    }
    g_autofree char *quoted = g_strdup_printf("'%-8s'", escaped->str);
    append_card(cards, header_key("%-8s= ", key).text, quoted);
}

void card_history(GString *cards, const char *text)
{
    for (size_t at = 0; text && at < strlen(text); at += HISTORY_BYTES)
        append_card(cards, "HISTORY ", text + at);
}

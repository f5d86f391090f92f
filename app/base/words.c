#include "base/words.h"

#include <glib.h>
#include <string.h>

static const char escape_letters[] = "nrt\"\\";
static const char escaped_bytes[] = "\n\r\t\"\\";

static bool is_gap(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* `*at` is on the byte after a backslash, and is left on the escape's last byte. */
static bool read_escape(const char **at, GString *word, struct error *err)
{
    const char *text = *at;
    const char *letter = strchr(escape_letters, *text);
    if (letter) {
        g_string_append_c(word, escaped_bytes[letter - escape_letters]);
    } else if (*text == 'x') {
        bool hex = g_ascii_isxdigit(text[1]) && g_ascii_isxdigit(text[2]);
        int byte = hex ? g_ascii_xdigit_value(text[1]) * 16 + g_ascii_xdigit_value(text[2]) : 0;
        if (byte == 0)
            return error_set(err, "the escape \\x needs two hexadecimal digits, other than 00");
        g_string_append_c(word, (char)byte);
        *at += 2;
    } else if (g_ascii_isalnum(*text)) {
        return error_set(err, "unknown escape \\%c inside quotes; a backslash is written \\\\", *text);
    } else {
        g_string_append_c(word, *text);
    }
    return true;
}

static bool read_word(const char **at, GString *word, struct error *err)
{
    bool quoted = false;
    for (; **at && (quoted || !is_gap(**at)); ++*at) {
        if (**at == '"') {
            quoted = !quoted;
        } else if (quoted && **at == '\\' && (*at)[1]) {
            ++*at;
            if (!read_escape(at, word, err))
                return false;
        } else {
            g_string_append_c(word, **at);
        }
    }
    return !quoted || error_set(err, "a double quote is opened and never closed");
}

char **words_split(const char *line, struct error *err)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (const char *at = line; *at;) {
        if (is_gap(*at)) {
            at++;
            continue;
        }
        g_autoptr(GString) word = g_string_new(NULL);
        if (!read_word(&at, word, err))
            return NULL;
        g_strv_builder_add(words, word->str);
    }
    return g_strv_builder_end(words);
}

char *words_quote(const char *word)
{
    bool utf8 = g_utf8_validate(word, -1, NULL);
    GString *text = g_string_new(NULL);
    for (const char *at = word; *at; at++) {
        const char *escaped = strchr(escaped_bytes, *at);
        if (escaped)
            g_string_append_printf(text, "\\%c", escape_letters[escaped - escaped_bytes]);
        else if (g_ascii_iscntrl(*at) || (!utf8 && !g_ascii_isprint(*at)))
            g_string_append_printf(text, "\\x%02x", (unsigned char)*at);
        else
            g_string_append_c(text, *at);
    }
    if (!*word || strpbrk(text->str, " \\"))
        g_string_append_c(g_string_prepend_c(text, '"'), '"');
    return g_string_free(text, false);
}

char *words_join(char *const *words)
{
    GString *line = g_string_new(NULL);
    for (char *const *word = words; *word; word++) {
        g_autofree char *quoted = words_quote(*word);
        g_string_append_printf(line, "%s%s", word == words ? "" : " ", quoted);
    }
    return g_string_free(line, false);
}

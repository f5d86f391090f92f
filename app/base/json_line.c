#include "base/json_line.h"

#include "base/text.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Both copy the token at `text` and return its length. */
static size_t copy_string(GString *line, const char *text)
{
    size_t length = 1;
    while (text[length] != '"')
        length += text[length] == '\\' ? 2 : 1;
    g_string_append_len(line, text, (gssize)++length);
    return length;
}

static size_t copy_number(GString *line, const char *text)
{
    size_t length = strspn(text, "0123456789+-.eE");
    if (length == strspn(text, "0123456789"))
        g_string_append_len(line, text, (gssize)length);
    else
        g_string_append(line, number_format(g_ascii_strtod(text, NULL)).text);
    return length;
}

/* Jansson has one precision for all reals, which is either lossy or ugly, so its output is tidied afterwards. */
char *json_line(const json_t *value)
{
    char *dumped = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    GString *line = g_string_new(NULL);
    for (const char *at = dumped ? dumped : "null"; *at;) {
        if (*at == '"')
            at += copy_string(line, at);
        else if (g_ascii_isdigit(*at))
            at += copy_number(line, at);
        else
            g_string_append_c(line, *at++);
    }
    free(dumped);
    return g_string_free(line, false);
}

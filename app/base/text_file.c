#include "base/text_file.h"

#include "base/file.h"

#include <glib.h>

static void tidy(char *text)
{
    char *out = text;
    for (const char *at = g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            *out++ = (char)(*at == '\r' ? '\n' : *at);
    *out = 0;
}

char *text_decode(const char *bytes, size_t size, struct error *err)
{
    bool is_wide = size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    g_autofree char *text =
        is_wide ? g_convert(bytes, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL) : g_strndup(bytes, size);
    if (!text || strlen(text) < size) {
        error_set(err, "not plain text; save it again with the encoding UTF-8");
        return NULL;
    }
    tidy(text);
    return g_steal_pointer(&text);
}

char *text_file_read(const char *path, struct error *err)
{
    size_t size;
    g_autofree char *bytes = file_read(path, TEXT_FILE_MAX_MB, &size, err);
    char *text = bytes ? text_decode(bytes, size, err) : NULL;
    if (bytes && !text)
        error_prefix(err, "%s", path);
    return text;
}

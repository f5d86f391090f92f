#include "model/scenery/text_file.h"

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

char *text_file_read(const char *path, struct error *err)
{
    int64_t size_bytes;
    if (!file_check(path, &size_bytes, err))
        return NULL;
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    gsize length;
    if (size_bytes > (int64_t)TEXT_FILE_MAX_MB << 20) {
        error_set(err, "%s: too large (the limit is %d MB)", path, TEXT_FILE_MAX_MB);
    } else if (!g_file_get_contents(path, &text, &length, &failure)) {
        error_set(err, "%s", failure->message);
    } else if (strlen(text) < length) {
        error_set(err, "%s: not plain text; save it again with the encoding UTF-8", path);
    } else {
        tidy(text);
        return g_steal_pointer(&text);
    }
    return NULL;
}

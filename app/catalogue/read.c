#include "base/file.h"
#include "catalogue/catalogue.h"
#include "catalogue/formats.h"

#include <errno.h>
#include <zlib.h>

enum { MOST_BYTES = TABLE_MAX_MB << 20, PIECE_BYTES = 1 << 20 };

static bool starts_with(const char *bytes, size_t size, const char *magic)
{
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

/* After any byte-order mark, in UTF-8 or UTF-16. */
static bool is_xml(const char *bytes, size_t size)
{
    size_t at = 0;
    while (at < size && strchr("\xef\xbb\xbf\xfe\xff \t\r\n", bytes[at]))
        at++;
    return at < size && bytes[at] == '<';
}

static bool refuse_size(struct error *err)
{
    return error_set(err, "too large for a catalogue (the limit is %d MB)", TABLE_MAX_MB);
}

struct table *table_parse(const char *bytes, size_t size, struct error *err)
{
    if (size == 0)
        error_set(err, "the file is empty");
    else if (size > MOST_BYTES)
        refuse_size(err);
    else if (starts_with(bytes, size, "PK\3\4") || starts_with(bytes, size, "\xd0\xcf\x11\xe0"))
        error_set(err, "it is a spreadsheet's own format or a zip archive; save it as CSV");
    else if (starts_with(bytes, size, "SIMPLE  ="))
        return table_parse_fits(bytes, size, err);
    else
        return (is_xml(bytes, size) ? table_parse_votable : table_parse_text)(bytes, size, err);
    return NULL;
}

struct catalogue *catalogue_parse(const char *name, const char *bytes, size_t size, const struct cube *cube,
                                  struct error *err)
{
    struct table *table = table_parse(bytes, size, err);
    struct catalogue *catalogue = table ? catalogue_place(table, cube, err) : NULL;
    if (!catalogue)
        error_prefix(err, "%s", name);
    return catalogue;
}

/* zlib passes on as it is what is not gzipped. */
static bool inflate_file(const char *path, GString *bytes, struct error *err)
{
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return error_set(err, "%s", g_strerror(errno));
    int count = 1;
    while (count > 0 && bytes->len <= MOST_BYTES) {
        gsize before = bytes->len;
        count = gzread(file, g_string_set_size(bytes, before + PIECE_BYTES)->str + before, PIECE_BYTES);
        g_string_truncate(bytes, before + (gsize)MAX(count, 0));
    }
    return (gzclose(file) == Z_OK && count >= 0) || error_set(err, "it is damaged or cut short");
}

struct catalogue *catalogue_load(const char *path, const struct cube *cube, struct error *err)
{
    int64_t size = 0;
    if (!file_check(path, &size, err))
        return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (size > MOST_BYTES ? refuse_size(err) : inflate_file(path, bytes, err))
        return catalogue_parse(path, bytes->str, bytes->len, cube, err);
    error_prefix(err, "%s", path);
    return NULL;
}

#include "catalogue/votable.h"

struct stream {
    const guint8 *at, *end;
};

/* NULL if the stream ends first. */
static const guint8 *take(struct stream *stream, int64_t size)
{
    if (size > stream->end - stream->at)
        return NULL;
    stream->at += size;
    return stream->at - size;
}

static bool read_cell(struct stream *stream, const struct votable_field *field, GString *text)
{
    const struct datatype *datatype = field->datatype;
    const guint8 *length = field->varies ? take(stream, 4) : NULL;
    if (field->varies && !length)
        return false;
    int64_t count = field->count * (length ? (int64_t)binary_unsigned(length, 4) : 1);
    const guint8 *bytes = take(stream, binary_size(datatype, count));
    /* astropy sets another bit of a lone one's byte than the first. */
    if (bytes && datatype->storage == STORED_BIT && count == 1)
        g_string_assign(text, *bytes ? "1" : "0");
    else if (bytes)
        binary_format(text, datatype, bytes, count);
    return bytes != NULL;
}

bool votable_read_stream(struct table *table, const struct votable_field *fields, bool has_null_flags,
                         const guint8 *bytes, size_t size, struct error *err)
{
    int width = table_column_count(table);
    g_autoptr(GString) text = g_string_new(NULL);
    for (struct stream stream = {bytes, bytes + size}; stream.at < stream.end;) {
        const guint8 *nulls = take(&stream, has_null_flags ? (width + 7) / 8 : 0);
        if (!table_add_row(table, err))
            return false;
        for (int i = 0; i < width; i++) {
            if (!nulls || !read_cell(&stream, fields + i, text))
                return error_set(err, "the binary data end inside row %d", table->row_count);
            if (!(has_null_flags && binary_bit(nulls, i)) && !tabledata_set(table, i, text->str, fields[i].null, err))
                return false;
        }
    }
    return true;
}

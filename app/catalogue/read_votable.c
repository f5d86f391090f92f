#include "base/text.h"
#include "catalogue/formats.h"
#include "catalogue/meaning.h"
#include "catalogue/votable.h"

#include <expat.h>

enum { MOST_ELEMENTS = 1 << 24, MOST_DEPTH = 100 };

struct sky_statement {
    const char *system;
    double equinox;
};

struct reader {
    XML_Parser parser;
    struct error *err;
    bool has_failed, is_done;
    int depth;
    GHashTable *systems; /* struct sky_statement by the ID of its COOSYS, and the first by "" */
    struct table *table; /* NULL outside a table, and in one that has no positions */
    GArray *fields;
    GPtrArray *references; /* each field's ref */
    bool in_field, in_data, in_row, has_null_flags;
    int cell;
    GString *text; /* since the last element began */
};

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return "";
}

static void take_system(struct reader *reader, const char **attributes)
{
    const char *system = attribute(attributes, "system"), *equinox = attribute(attributes, "equinox");
    struct sky_statement statement = {.system = strstr(system, "FK4")    ? "FK4"
                                                : strstr(system, "FK5")  ? "FK5"
                                                : strstr(system, "ICRS") ? "ICRS"
                                                                         : ""};
    if (!number_parse(equinox + (*equinox == 'J' || *equinox == 'B'), &statement.equinox, NULL))
        statement.equinox = 0;
    g_hash_table_insert(reader->systems, g_strdup(attribute(attributes, "ID")),
                        g_memdup2(&statement, sizeof statement));
    if (*statement.system && !g_hash_table_contains(reader->systems, ""))
        g_hash_table_insert(reader->systems, g_strdup(""), g_memdup2(&statement, sizeof statement));
}

static void settle_system(struct reader *reader)
{
    int ra = meanings_of_table(reader->table).index[MEANS_RA];
    const struct sky_statement *statement =
        ra < 0 ? NULL : g_hash_table_lookup(reader->systems, reader->references->pdata[ra]);
    statement = statement ? statement : g_hash_table_lookup(reader->systems, "");
    if (statement) {
        reader->table->sky_system = statement->system;
        reader->table->equinox = statement->equinox;
    }
}

static bool read_array_size(const char *text, struct votable_field *field)
{
    g_auto(GStrv) lengths = g_strsplit(text, "x", 10);
    for (char **length = lengths; *length; length++) {
        guint64 count;
        field->varies = !length[1] && g_str_has_suffix(*length, "*");
        if (field->varies)
            break;
        if (!g_ascii_string_to_unsigned(*length, 10, 0, MOST_ELEMENTS, &count, NULL) ||
            (field->count *= (int64_t)count) > MOST_ELEMENTS)
            return false;
    }
    return true;
}

static bool take_field(struct reader *reader, const char **attributes)
{
    const char *name = attribute(attributes, *attribute(attributes, "name") ? "name" : "ID");
    const char *type = attribute(attributes, "datatype"), *array_size = attribute(attributes, "arraysize");
    struct votable_field field = {.datatype = datatype_named(type), .count = 1, .null = ""};
    if (!field.datatype || !read_array_size(array_size, &field))
        return error_set(reader->err,
                         "the column '%.40s' has datatype '%.40s' and arraysize '%.40s', which VOTable "
                         "does not define",
                         name, type, array_size);
    bool is_single = field.datatype->storage == STORED_CHARACTER || (field.count == 1 && !field.varies);
    struct column like = {.name = name,
                          .unit = attribute(attributes, "unit"),
                          .ucd = attribute(attributes, "ucd"),
                          .datatype = field.datatype->storage == STORED_CHARACTER ? "" : field.datatype->name,
                          .array_size = is_single ? "" : array_size,
                          .type = field.datatype->type};
    g_array_append_val(reader->fields, field);
    g_ptr_array_add(reader->references, g_strdup(attribute(attributes, "ref")));
    reader->in_field = table_add_column(reader->table, &like, reader->err) != NULL;
    return reader->in_field;
}

static struct votable_field *field_at(const struct reader *reader, guint index)
{
    return &g_array_index(reader->fields, struct votable_field, index);
}

static void begin_table(struct reader *reader)
{
    table_destroy(reader->table);
    reader->table = table_create();
    g_array_set_size(reader->fields, 0);
    g_ptr_array_set_size(reader->references, 0);
    reader->in_field = reader->in_data = reader->in_row = false;
}

static bool begin_in_data(struct reader *reader, const char *name, const char **attributes)
{
    if (g_str_equal(name, "TR")) {
        reader->cell = 0;
        reader->in_row = true;
        return table_add_row(reader->table, reader->err);
    }
    reader->has_null_flags |= g_str_equal(name, "BINARY2");
    if (g_str_equal(name, "FITS") ||
        (g_str_equal(name, "STREAM") &&
         (*attribute(attributes, "href") || !g_str_equal(attribute(attributes, "encoding"), "base64"))))
        return error_set(reader->err, "the rows are in FITS or in another file; save it as TABLEDATA or BINARY");
    return true;
}

static bool begin_element(struct reader *reader, const char *name, const char **attributes)
{
    if (reader->depth == 1 && !g_str_equal(name, "VOTABLE"))
        return error_set(reader->err, "it is XML that starts with <%.40s>, not a VOTable", name);
    if (reader->depth > MOST_DEPTH)
        return error_set(reader->err, "elements are nested too deeply (the limit is %d)", MOST_DEPTH);
    if (reader->table && reader->in_data)
        return begin_in_data(reader, name, attributes);
    if (g_str_equal(name, "COOSYS"))
        take_system(reader, attributes);
    if (g_str_equal(name, "TABLE"))
        begin_table(reader);
    if (!reader->table)
        return true;
    if (g_str_equal(name, "FIELD"))
        return take_field(reader, attributes);
    if (g_str_equal(name, "VALUES") && reader->in_field)
        field_at(reader, reader->fields->len - 1)->null = table_keep(reader->table, attribute(attributes, "null"));
    if (g_str_equal(name, "PARAM") && g_ascii_strcasecmp(attribute(attributes, "name"), "SPECSYS") == 0)
        reader->table->spectral_frame = table_keep(reader->table, attribute(attributes, "value"));
    reader->in_data = g_str_equal(name, "DATA");
    if (reader->in_data && !table_has_position(reader->table))
        g_clear_pointer(&reader->table, table_destroy);
    return true;
}

static bool end_in_data(struct reader *reader, const char *name)
{
    struct table *table = reader->table;
    int width = table_column_count(table);
    if (g_str_equal(name, "TD") && reader->in_row) {
        int index = reader->cell++;
        return index >= width ||
               tabledata_set(table, index, reader->text->str, field_at(reader, (guint)index)->null, reader->err);
    }
    if (g_str_equal(name, "TR")) {
        reader->in_row = false;
        return reader->cell == width ||
               error_set(reader->err, "a row has %d cells for %d columns", reader->cell, width);
    }
    if (!g_str_equal(name, "STREAM"))
        return true;
    gsize size;
    g_autofree guint8 *bytes = g_base64_decode(reader->text->str, &size);
    return votable_read_stream(table, field_at(reader, 0), reader->has_null_flags, bytes, size, reader->err);
}

static bool end_element(struct reader *reader, const char *name)
{
    struct table *table = reader->table;
    if (!table)
        return true;
    if (g_str_equal(name, "TABLE")) {
        reader->is_done = table_has_position(table);
        if (!reader->is_done)
            g_clear_pointer(&reader->table, table_destroy);
    } else if (reader->in_data) {
        return end_in_data(reader, name);
    } else if (g_str_equal(name, "DESCRIPTION") && reader->in_field) {
        table_column(table, table_column_count(table) - 1)->description =
            table_keep(table, g_strstrip(reader->text->str));
    }
    reader->in_field &= !g_str_equal(name, "FIELD");
    return true;
}

static const char *without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

/* Recent Expat deprecates this call for one that older ones lack. */
static unsigned long current_line(const struct reader *reader)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return XML_GetCurrentLineNumber(reader->parser);
#pragma GCC diagnostic pop
}

static void go_on_if(struct reader *reader, bool ok)
{
    reader->has_failed = !ok;
    if (!ok)
        error_prefix(reader->err, "line %lu", current_line(reader));
    if (!ok || reader->is_done)
        XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct reader *reader = context;
    reader->depth++;
    g_string_truncate(reader->text, 0);
    if (!reader->has_failed && !reader->is_done)
        go_on_if(reader, begin_element(reader, without_prefix(name), attributes));
}

static void on_end(void *context, const char *name)
{
    struct reader *reader = context;
    reader->depth--;
    if (!reader->has_failed && !reader->is_done)
        go_on_if(reader, end_element(reader, without_prefix(name)));
    g_string_truncate(reader->text, 0);
}

static void on_text(void *context, const char *text, int length)
{
    g_string_append_len(((struct reader *)context)->text, text, length);
}

static bool parse(struct reader *reader, const char *bytes, size_t size)
{
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    bool is_whole = XML_Parse(reader->parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    if (reader->is_done || reader->has_failed)
        return reader->is_done;
    return is_whole ? meanings_refuse(reader->err)
                    : error_set(reader->err, "line %lu: the XML is damaged or cut short (%s)", current_line(reader),
                                XML_ErrorString(XML_GetErrorCode(reader->parser)));
}

struct table *table_parse_votable(const char *bytes, size_t size, struct error *err)
{
    g_autoptr(GHashTable) systems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GArray) fields = g_array_new(false, false, sizeof(struct votable_field));
    g_autoptr(GPtrArray) references = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) text = g_string_new(NULL);
    struct reader reader = {.parser = XML_ParserCreate(NULL),
                            .err = err,
                            .systems = systems,
                            .fields = fields,
                            .references = references,
                            .text = text};
    if (parse(&reader, bytes, size))
        settle_system(&reader);
    else
        g_clear_pointer(&reader.table, table_destroy);
    XML_ParserFree(reader.parser);
    return reader.table;
}

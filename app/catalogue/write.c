#include "base/csv.h"
#include "base/text.h"
#include "catalogue/formats.h"
#include "catalogue/meaning.h"

GString *table_format_csv(const struct table *table)
{
    GString *text = g_string_new(NULL);
    int width = table_column_count(table);
    for (int row = -1; row < table->row_count; row++) {
        for (int i = 0; i < width; i++) {
            const struct column *column = table_column(table, i);
            const char *cell = row >= 0 ? column_text(column, row) : *column->heading ? column->heading : column->name;
            if (*cell && (row < 0 || !column_is_numeric(column)))
                csv_append_text(text, cell);
            else
                g_string_append(text, cell);
            g_string_append_c(text, i + 1 < width ? ',' : '\n');
        }
    }
    return text;
}

/* XML has no way to write most control characters. */
static void append_escaped(GString *xml, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (character < 128 && strchr("<>&\"\t\n\r", (int)character))
            g_string_append_printf(xml, "&#%u;", character);
        else
            g_string_append_unichar(xml, character < ' ' || (character | 1) == 0xffff ? 0xfffd : character);
    }
}

static void append_attribute(GString *xml, const char *name, const char *value)
{
    if (!*value)
        return;
    g_string_append_printf(xml, " %s=\"", name);
    append_escaped(xml, value);
    g_string_append_c(xml, '"');
}

static void append_description(GString *xml, const char *text)
{
    if (!*text)
        return;
    append_escaped(g_string_append(xml, "<DESCRIPTION>"), text);
    g_string_append(xml, "</DESCRIPTION>");
}

static const char *datatype_of(const struct column *column)
{
    static const char *const usual[] = {
        [COLUMN_INTEGER] = "long", [COLUMN_REAL] = "double", [COLUMN_BOOLEAN] = "boolean"};
    if (*column->datatype || column->type != COLUMN_TEXT)
        return *column->datatype ? column->datatype : usual[column->type];
    for (guint row = 0; row < column->cells->len; row++)
        for (const char *at = column->cells->pdata[row]; *at; at++)
            if (!g_ascii_isprint(*at))
                return "unicodeChar";
    return "char";
}

/* A VOTable multiplies units with a dot, where FITS has a space and SoFiA a star. */
static char *spell_unit(const char *unit)
{
    char *spelled = g_strdup(unit);
    for (char *at = spelled; *at; at++)
        if (strchr(" *", *at) && at > spelled && g_ascii_isalnum(at[-1]) && g_ascii_isalpha(at[1]))
            *at = '.';
    return spelled;
}

static void append_field(GString *xml, const struct column *column, const char *reference)
{
    bool is_string = column->type == COLUMN_TEXT && !*column->datatype;
    g_string_append(xml, "<FIELD");
    append_attribute(xml, "name", column->name);
    append_attribute(xml, "datatype", datatype_of(column));
    append_attribute(xml, "arraysize", is_string ? "*" : column->array_size);
    g_autofree char *unit = spell_unit(column->unit);
    append_attribute(xml, "unit", unit);
    append_attribute(xml, "ucd", column->ucd);
    append_attribute(xml, "ref", reference);
    append_description(g_string_append_c(xml, '>'), column->description);
    g_string_append(xml, "</FIELD>\n");
}

/* Returns its ID, which is empty if the table states no system. */
static const char *append_system(GString *xml, const struct table *table)
{
    bool is_icrs = g_ascii_strcasecmp(table->sky_system, "ICRS") == 0;
    if (!is_icrs && g_ascii_strncasecmp(table->sky_system, "FK", 2) != 0)
        return "";
    bool is_old = table->sky_system[2] == '4';
    g_string_append_printf(xml, "<COOSYS ID=\"sky_system\" system=\"%s\"",
                           is_icrs  ? "ICRS"
                           : is_old ? "eq_FK4"
                                    : "eq_FK5");
    if (!is_icrs && table->equinox > 0)
        g_string_append_printf(xml, " equinox=\"%c%s\"", is_old ? 'B' : 'J', number_format(table->equinox).text);
    g_string_append(xml, "/>\n");
    return "sky_system";
}

static void append_rows(GString *xml, const struct table *table)
{
    for (int row = 0; row < table->row_count; row++) {
        g_string_append(xml, "<TR>");
        for (int i = 0; i < table_column_count(table); i++) {
            append_escaped(g_string_append(xml, "<TD>"), column_text(table_column(table, i), row));
            g_string_append(xml, "</TD>");
        }
        g_string_append(xml, "</TR>\n");
    }
}

GString *table_format_votable(const struct table *table, const char *description)
{
    GString *xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<VOTABLE version=\"1.3\" xmlns=\"http://www.ivoa.net/xml/VOTable/v1.3\">\n<RESOURCE>\n");
    const char *system = append_system(xml, table);
    append_description(g_string_append(xml, "<TABLE>"), description);
    g_string_append_c(xml, '\n');
    if (*table->spectral_frame) {
        g_string_append(xml, "<PARAM name=\"SPECSYS\" datatype=\"char\" arraysize=\"*\"");
        append_attribute(xml, "value", table->spectral_frame);
        g_string_append(xml, "/>\n");
    }
    struct meanings meanings = meanings_of_table(table);
    for (int i = 0; i < table_column_count(table); i++)
        append_field(xml, table_column(table, i),
                     i == meanings.index[MEANS_RA] || i == meanings.index[MEANS_DEC] ? system : "");
    append_rows(g_string_append(xml, "<DATA><TABLEDATA>\n"), table);
    return g_string_append(xml, "</TABLEDATA></DATA></TABLE>\n</RESOURCE>\n</VOTABLE>\n");
}

#include "cube/fits/describe.h"

static void note_conflicts(struct cube *cube, const struct header *header)
{
    static const char used[] = "^(C(TYPE|UNIT|RVAL|RPIX|DELT|ROTA|D)\\d|PC\\d|B(UNIT|SCALE|ZERO|LANK)$|REST|EQUINOX)";
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < MIN(header->conflicts->len, 100); i++)
        if (g_regex_match_simple(used, header->conflicts->pdata[i], G_REGEX_RAW, 0))
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", (char *)header->conflicts->pdata[i]);
    if (keys->len)
        cube_note(cube, "The header gives different values for %s; the last is used.", keys->str);
}

/* FITS has no keyword for this, so go by what modelling programs and simulators say of themselves. */
static void read_nature(struct cube *cube, const struct header *header)
{
    static const char *const keys[] = {"ORIGIN", "CREATOR", "TELESCOP", "INSTRUME"};
    static const char signs[] = "simulat|\\b(tirific|galmod|kinms|martini|radmc|model|mock|synthetic)\\b";
    cube->is_model = g_str_equal(header_text(header, "VITMODEL"), "T");
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !cube->is_model; i++) {
        const char *text = header_text(header, keys[i]);
        cube->is_model = cube->nature_is_guessed = g_regex_match_simple(signs, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
        if (cube->is_model)
            cube_note(cube, "%s is '%s', which suggests a model and not an observation.", keys[i], text);
    }
}

void fits_describe(struct cube *cube, const struct world_source *source)
{
    const struct header *header = source->header;
    const char *object = header_text(header, "OBJECT");
    g_strlcpy(cube->object, *object ? object : header_text(header, "TARGNAME"), sizeof cube->object);
    g_strlcpy(cube->unit, header_text(header, "BUNIT"), sizeof cube->unit);
    if (!*cube->unit)
        cube_note(cube, "There is no BUNIT, so the unit of the values is unknown.");
    read_nature(cube, header);
    note_conflicts(cube, header);
    world_read(cube, source);
}

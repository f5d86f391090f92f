#include "base/text.h"
#include "catalogue/position.h"
#include "cube/world/parts.h"

static const struct sky_frame icrs = {SKY_ICRS, 0, "ICRS", {"RA", "DEC"}};
static const struct sky_frame galactic = {SKY_GALACTIC, 0, "Galactic", {"GLON", "GLAT"}};

static struct sky_frame with_equinox(enum sky_system system, double equinox)
{
    struct sky_frame frame = {system, equinox > 0 ? equinox : system == SKY_FK4 ? 1950 : 2000, "", {"RA", "DEC"}};
    g_strlcpy(frame.name, system == SKY_FK4 ? "FK4" : "FK5", sizeof frame.name);
    return frame;
}

static struct sky_frame equatorial_frame(struct table *table, const struct column *ra, const struct sky_frame *own)
{
    if (position_mentions(ra, "1950"))
        return with_equinox(SKY_FK4, 1950);
    if (position_mentions(ra, "icrs") || g_ascii_strcasecmp(table->sky_system, "ICRS") == 0)
        return icrs;
    if (position_mentions(ra, "2000"))
        return with_equinox(SKY_FK5, 2000);
    if (g_ascii_strncasecmp(table->sky_system, "FK", 2) == 0)
        return with_equinox(table->sky_system[2] == '4' ? SKY_FK4 : SKY_FK5, table->equinox);
    const struct sky_frame *frame = g_str_equal(own->types[0], "RA") ? own : &icrs;
    table_note(table, "The catalogue names no frame, so its positions are taken as %s.", sky_frame_axis(frame, 0).name);
    return *frame;
}

/* 09:29:21.7, 9h29m21.7s, -0 43 08 or 21°43′. It is in hours unless it says otherwise, where `may_be_hours`. */
static bool read_sexagesimal(const char *text, bool may_be_hours, double *degrees)
{
    static const char marks[] = " :hdms'\"°′″";
    bool is_typeset = g_str_has_prefix(text, "−"), is_negative = is_typeset || *text == '-';
    g_autofree char *copy = g_strdelimit(g_strdup(text + (is_typeset ? 3 : is_negative || *text == '+')), ",", '.');
    const char *at = copy;
    int parts = 0;
    *degrees = 0;
    for (double part; parts < 3 && g_ascii_isdigit(*at); parts++) {
        if (!number_parse(at, &part, &at) || (parts > 0 && part > 60))
            return false;
        *degrees += part / pow(60, parts);
        at += strspn(at, marks);
    }
    bool says_degrees = strchr(text, 'd') || strstr(text, "°"), says_hours = strchr(text, 'h') != NULL;
    *degrees *= (is_negative ? -1 : 1) * (says_hours || (may_be_hours && !says_degrees) ? 15 : 1);
    return !*at && (parts > 1 || (parts == 1 && (says_degrees || says_hours)));
}

static bool find_factor(const struct column *column, double *to_degrees, struct error *err)
{
    struct unit unit = unit_parse(column->unit);
    *to_degrees = unit.dimension == UNIT_ANGLE ? unit.factor : 1;
    if (g_regex_match_simple("^(h|hr|hours?|hourangle)$", column->unit, G_REGEX_CASELESS, 0))
        *to_degrees = 15;
    else if (unit.dimension != UNIT_ANGLE && unit.dimension != UNIT_NONE &&
             !g_regex_match_simple("^(°|\"?[hd]+\\W?m+\\W?s+\"?|[JB]?(2000|1950)(\\.0)?|ICRS)$", column->unit,
                                   G_REGEX_CASELESS, 0))
        return error_set(err, "%.40s is in '%.40s', which is not a unit of angle", column->name, column->unit);
    return true;
}

static bool read_angles(const struct column *column, int axis, bool may_be_hours, double (*pairs)[2], struct error *err)
{
    double to_degrees, most = axis ? 90 : 360;
    if (!find_factor(column, &to_degrees, err))
        return false;
    for (int row = 0; row < (int)column->cells->len; row++) {
        const char *text = column_text(column, row);
        double *angle = &pairs[row][axis];
        if (position_number(column, row, angle, err))
            *angle *= to_degrees;
        else if (!read_sexagesimal(text, may_be_hours, angle))
            return false;
        if (fabs(*angle) > most)
            return error_set(err, "row %d: %.40s is %.40s, but must be from %g to %g degrees", row + 1, column->name,
                             text, -most, most);
    }
    return true;
}

static bool read_pairs(struct positioning *self, enum meaning first, double (*pairs)[2], struct error *err)
{
    const struct column *lon = positioning_column(self, first), *lat = positioning_column(self, first + 1);
    const struct sky_frame *own = sky_frame(sky_of(self->cube->world));
    table_note(self->table, "Sky positions are from %.40s and %.40s.", lon->name, lat->name);
    struct sky_frame given = first == MEANS_RA ? equatorial_frame(self->table, lon, own) : galactic;
    if (!sky_frame_equal(&given, own)) {
        if (!sky_frame_is_known(&given) || !sky_frame_is_known(own))
            return error_set(err, "%s cannot be converted to the cube's %s", sky_frame_axis(&given, 0).name,
                             sky_frame_axis(own, 0).name);
        table_note(self->table, "They are converted from %s to %s.", given.name, own->name);
    }
    if (!read_angles(lon, 0, first == MEANS_RA, pairs, err) || !read_angles(lat, 1, false, pairs, err))
        return false;
    sky_frame_convert(&given, own, self->table->row_count, pairs);
    return true;
}

bool position_on_sky(struct positioning *self, struct error *err)
{
    const struct sky *sky = sky_of(self->cube->world);
    bool has_equatorial = meanings_have_pair(&self->meanings, MEANS_RA);
    bool has_galactic = meanings_have_pair(&self->meanings, MEANS_GALACTIC_LON);
    if (!sky || !(has_equatorial || has_galactic))
        return true;
    bool is_galactic = has_galactic && (!has_equatorial || sky_frame(sky)->system == SKY_GALACTIC);
    int count = self->table->row_count;
    g_autoptr(GArray) room = g_array_set_size(g_array_new(true, true, sizeof(double[2])), (guint)count);
    double(*pairs)[2] = (void *)room->data;
    if (!read_pairs(self, is_galactic ? MEANS_GALACTIC_LON : MEANS_RA, pairs, err))
        return false;
    sky_to_pixels(sky, (size_t)count, pairs);
    for (int row = 0; row < count; row++)
        memcpy(self->catalogue->rows[row].voxel, pairs[row], sizeof pairs[row]);
    self->is_from_world[0] = self->is_from_world[1] = true;
    return true;
}

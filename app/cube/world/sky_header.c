/* Rewrites a file's sky keywords as a clean header of two axes. */
#include "cube/fits/cards.h"
#include "cube/world/parts.h"
#include "cube/world/unit.h"

enum { MAX_PV = 99, MAX_SIP_ORDER = 9 };

struct repair {
    struct cube *cube;
    const struct header *header;
    const int *axes;
    GString *cards;
    double degrees[2]; /* per unit of each axis */
};

bool sky_names_axis(const char *type, int axis)
{
    return g_regex_match_simple(axis ? "^(DEC|[A-Z]LAT|[A-Z]{2}LT)([-_ ]|$)" : "^(RA|[A-Z]LON|[A-Z]{2}LN)([-_ ]|$)",
                                type, G_REGEX_RAW, 0);
}

static bool repair_type(struct repair *repair, int axis, char name[5], struct error *err)
{
    const char *given = header_axis_text(repair->header, "CTYPE", repair->axes[axis]);
    g_autofree char *type = g_strdelimit(g_ascii_strup(given, -1), "_ ", '-');
    if (!sky_names_axis(type, axis))
        return *given ? error_set(err, "CTYPE%d is '%s'", repair->axes[axis] + 1, given)
                      : error_set(err, "there is no CTYPE%d", repair->axes[axis] + 1);
    size_t length = strcspn(type, "-");
    const char *projection = type + length + strspn(type + length, "-");
    g_strlcpy(name, type, length + 1);
    g_autofree char *clean = g_strdup_printf("%s%.*s%s", name, *projection ? 5 - (int)length : 0, "---", projection);
    card_text(repair->cards, header_key("CTYPE%d", axis + 1).text, clean);
    if (!g_str_equal(clean, given))
        cube_note(repair->cube, "CTYPE%d '%s' is read as '%s'.", repair->axes[axis] + 1, given, clean);
    if (axis == 1 && !*projection)
        cube_note(repair->cube, "The sky axes name no projection, so they are taken as linear in each coordinate.");
    if (axis == 1 && (g_str_equal(projection, "NCP") || g_str_equal(projection, "GLS")))
        cube_note(repair->cube, "The old projection %s is read as its standard form, %s.", projection,
                  *projection == 'N' ? "a slant SIN" : "SFL");
    return true;
}

static bool repair_unit(struct repair *repair, int axis, struct error *err)
{
    int number = repair->axes[axis] + 1;
    const char *given = header_axis_text(repair->header, "CUNIT", repair->axes[axis]);
    struct unit unit = unit_parse(*given ? given : "deg");
    if (unit.dimension != UNIT_ANGLE)
        return error_set(err, "CUNIT%d is '%s', not an angle", number, given);
    if (!*given)
        cube_note(repair->cube, "There is no CUNIT%d; degrees are assumed.", number);
    else if (!g_str_equal(given, unit.name))
        cube_note(repair->cube, "CUNIT%d '%s' is read as %s.", number, given, unit.name);
    repair->degrees[axis] = unit.factor;
    card_text(repair->cards, header_key("CUNIT%d", axis + 1).text, "deg");
    return true;
}

static bool copy_reference(struct repair *repair, int axis, struct error *err)
{
    int from = repair->axes[axis];
    double value = header_axis_number(repair->header, "CRVAL", from, NAN) * repair->degrees[axis];
    double pixel = header_axis_number(repair->header, "CRPIX", from, NAN);
    if (isnan(value))
        return error_set(err, "there is no CRVAL%d", from + 1);
    if (fabs(value) > (axis ? 90 : 720))
        return error_set(err, "CRVAL%d is %g degrees", from + 1, value);
    if (isnan(pixel))
        cube_note(repair->cube, "There is no CRPIX%d; the standard's 0 is assumed.", from + 1);
    card_number(repair->cards, header_key("CRVAL%d", axis + 1).text, value);
    card_number(repair->cards, header_key("CRPIX%d", axis + 1).text, isnan(pixel) ? 0 : pixel);
    for (int m = 0; m <= MAX_PV; m++)
        card_number(repair->cards, header_key("PV%d_%d", axis + 1, m).text,
                    header_number(repair->header, header_key("PV%d_%d", from + 1, m).text, NAN));
    return true;
}

static bool has_matrix(const struct repair *repair, const char *stem)
{
    for (int i = 0; i < 4; i++)
        if (!isnan(header_matrix(repair->header, stem, repair->axes[i / 2], repair->axes[i % 2], NAN)))
            return true;
    return false;
}

/* As in wcslib, PC outranks CD, which outranks CROTA; but PC without CDELT does not hide a CD matrix. */
static bool copy_scale(struct repair *repair, struct error *err)
{
    const int *axes = repair->axes;
    double step[2], matrix[2][2];
    for (int axis = 0; axis < 2; axis++)
        step[axis] = header_axis_number(repair->header, "CDELT", axes[axis], NAN);
    bool has_pc = has_matrix(repair, "PC"), has_steps = !isnan(step[0] + step[1]);
    bool use_cd = has_matrix(repair, "CD") && !(has_pc && has_steps);
    if (!use_cd && !has_pc && !has_steps)
        return error_set(err, "neither CDELT nor CD gives the size of a pixel");
    for (int row = 0; row < 2; row++) {
        double scale = (use_cd || isnan(step[row]) ? 1 : step[row]) * repair->degrees[row];
        if (!use_cd)
            card_number(repair->cards, header_key("CDELT%d", row + 1).text, scale);
        for (int column = 0; column < 2; column++) {
            const char *stem = use_cd ? "CD" : "PC";
            double element = header_matrix(repair->header, stem, axes[row], axes[column], !use_cd && row == column);
            matrix[row][column] = element * scale;
            if (use_cd || has_pc)
                card_number(repair->cards, header_key("%s%d_%d", stem, row + 1, column + 1).text,
                            use_cd ? element * scale : element);
        }
    }
    double rotation = header_axis_number(repair->header, "CROTA", axes[1], 0);
    if (!use_cd && !has_pc && rotation != 0)
        card_number(repair->cards, "CROTA2", rotation);
    return isnormal(matrix[0][0] * matrix[1][1] - matrix[0][1] * matrix[1][0]) ||
           error_set(err, "CDELT or CD gives a pixel no area");
}

static void copy_distortion(struct repair *repair)
{
    static const char *const polynomials[] = {"A", "B", "AP", "BP"};
    if (!g_str_has_suffix(header_axis_text(repair->header, "CTYPE", 0), "-SIP") || repair->axes[0] != 0)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(polynomials); i++) {
        struct header_key key = header_key("%s_ORDER", polynomials[i]);
        double order = header_number(repair->header, key.text, 0);
        if (order < 1 || order > MAX_SIP_ORDER)
            continue;
        card_integer(repair->cards, key.text, (gint64)order);
        for (int p = 0; p <= order; p++) {
            for (int q = 0; p + q <= order; q++) {
                key = header_key("%s_%d_%d", polynomials[i], p, q);
                card_number(repair->cards, key.text, header_number(repair->header, key.text, NAN));
            }
        }
    }
}

/* Also reads "J2000" and "B1950". NaN if there is none. */
static double read_equinox(const struct header *header)
{
    const char *text = header_text(header, *header_text(header, "EQUINOX") ? "EQUINOX" : "EPOCH");
    double year = g_ascii_strtod(text + strspn(text, "JB"), NULL);
    return year > 1000 && year < 3000 ? year : NAN;
}

static void read_equatorial_frame(struct repair *repair, struct sky_frame *frame)
{
    const struct header *header = repair->header;
    g_autofree char *system =
        g_ascii_strup(header_text(header, *header_text(header, "RADESYS") ? "RADESYS" : "RADECSYS"), -1);
    double equinox = read_equinox(header);
    const char *name = *system ? system : isnan(equinox) ? "ICRS" : equinox < 1984 ? "FK4" : "FK5";
    if (!*system && isnan(equinox))
        cube_note(repair->cube, "There is no RADESYS or EQUINOX; ICRS is assumed.");
    else if (!*system)
        cube_note(repair->cube, "There is no RADESYS; %s is assumed from the equinox, %g.", name, equinox);
    g_strlcpy(frame->name, name, sizeof frame->name);
    g_strcanon(frame->name, G_CSET_A_2_Z G_CSET_DIGITS "-", '?');
    frame->system = g_str_equal(name, "ICRS")                                ? SKY_ICRS
                    : g_str_equal(name, "FK5") || g_str_equal(name, "J2000") ? SKY_FK5
                    : g_str_equal(name, "FK4") || g_str_equal(name, "B1950") ? SKY_FK4
                                                                             : SKY_OTHER;
    if (frame->system == SKY_FK5 || frame->system == SKY_FK4) {
        g_strlcpy(frame->name, frame->system == SKY_FK5 ? "FK5" : "FK4", sizeof frame->name);
        frame->equinox = !isnan(equinox) ? equinox : frame->system == SKY_FK5 ? 2000 : 1950;
    }
    card_text(repair->cards, "RADESYS", frame->name);
}

static void read_frame(struct repair *repair, struct sky_frame *frame)
{
    static const struct {
        const char *type, *name;
        enum sky_system system;
    } systems[] = {{"GLON", "Galactic", SKY_GALACTIC},
                   {"SLON", "Supergalactic", SKY_SUPERGALACTIC},
                   {"ELON", "Ecliptic", SKY_ECLIPTIC}};
    frame->system = SKY_OTHER;
    g_strlcpy(frame->name, frame->types[0], sizeof frame->name);
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        if (g_str_equal(frame->types[0], systems[i].type)) {
            frame->system = systems[i].system;
            g_strlcpy(frame->name, systems[i].name, sizeof frame->name);
        }
    }
    if (frame->system == SKY_ECLIPTIC)
        frame->equinox = isnan(read_equinox(repair->header)) ? 2000 : read_equinox(repair->header);
    if (g_str_equal(frame->types[0], "RA"))
        read_equatorial_frame(repair, frame);
    if (frame->equinox != 0)
        card_number(repair->cards, "EQUINOX", frame->equinox);
}

GString *sky_repair_header(struct cube *cube, const struct world_source *source, struct sky_frame *frame,
                           struct error *err)
{
    g_autoptr(GString) cards = g_string_new(NULL);
    struct repair repair = {.cube = cube, .header = source->header, .axes = source->axes, .cards = cards};
    for (int axis = 0; axis < 2; axis++)
        if (!repair_type(&repair, axis, frame->types[axis], err) || !repair_unit(&repair, axis, err) ||
            !world_axis_check(source->header, source->axes[axis], err) || !copy_reference(&repair, axis, err))
            return NULL;
    if (!copy_scale(&repair, err))
        return NULL;
    card_number(cards, "LONPOLE", header_number(source->header, "LONPOLE", NAN));
    card_number(cards, "LATPOLE", header_number(source->header, "LATPOLE", NAN));
    copy_distortion(&repair);
    read_frame(&repair, frame);
    return g_steal_pointer(&cards);
}

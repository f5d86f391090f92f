#include "base/csv.h"
#include "base/text.h"
#include "base/text_file.h"
#include "model/scenery/stars.h"

enum column { X, Y, Z, RA, DEC, DISTANCE, ABSOLUTE, MAGNITUDE, APPARENT, KELVIN, B_V, RED, GREEN, BLUE, COLUMN_COUNT };

static const struct {
    const char *names; /* in lower case, without spaces or punctuation */
    double min, max;
} columns[COLUMN_COUNT] = {
    [X] = {" x ", -1e30, 1e30},
    [Y] = {" y ", -1e30, 1e30},
    [Z] = {" z ", -1e30, 1e30},
    [RA] = {" ra radeg raj2000 raicrs ", -360, 360},
    [DEC] = {" dec decdeg dej2000 deicrs ", -90, 90},
    [DISTANCE] = {" distance dist ", 1e-30, 1e30},
    [ABSOLUTE] = {" absmag absolutemagnitude ", -40, 40},
    [MAGNITUDE] = {" magnitude mag ", -40, 40},
    [APPARENT] = {" appmag apparentmagnitude vmag ", -40, 40},
    [KELVIN] = {" temperature teff ", 1000, 1e6},
    [B_V] = {" bv ci ", -0.5, 6},
    [RED] = {" red ", 0, 1e9},
    [GREEN] = {" green ", 0, 1e9},
    [BLUE] = {" blue ", 0, 1e9},
};

struct reader {
    const struct star_list_desc *desc;
    struct csv csv;
    GPtrArray *header, *cells;
    int index[COLUMN_COUNT]; /* -1 where there is no such column */
    int repeated;            /* a column that is there twice, or -1 */
};

static bool has_three(const struct reader *reader, enum column first)
{
    return reader->index[first] >= 0 && reader->index[first + 1] >= 0 && reader->index[first + 2] >= 0;
}

static bool take_as_header(void *context, const GPtrArray *header)
{
    struct reader *reader = context;
    memset(reader->index, -1, sizeof reader->index);
    reader->repeated = -1;
    for (int cell = 0; cell < (int)header->len; cell++) {
        g_autofree char *name = csv_plain_name(header->pdata[cell]);
        for (int column = 0; column < COLUMN_COUNT; column++) {
            if (csv_name_rank(columns[column].names, name) < 0)
                continue;
            reader->repeated = reader->index[column] >= 0 ? cell : reader->repeated;
            reader->index[column] = cell;
        }
    }
    return has_three(reader, X) || has_three(reader, RA);
}

static bool find_header(struct reader *reader, const char *text, struct error *err)
{
    if (csv_find_header(&reader->csv, text, take_as_header, reader, reader->header))
        return true;
    return error_set(err, "%s: no row names the columns: x, y, z and magnitude, or ra, dec, distance and absmag",
                     reader->desc->path);
}

static bool check_header(const struct reader *reader, struct error *err)
{
    const int *index = reader->index;
    if (reader->repeated >= 0)
        return error_set(err, "two columns mean '%.40s'", (char *)reader->header->pdata[reader->repeated]);
    if (has_three(reader, X))
        return index[ABSOLUTE] >= 0 || index[MAGNITUDE] >= 0 ||
               error_set(err, "a column called magnitude or absmag is needed, with each star's absolute magnitude");
    if (!reader->desc->origin)
        return error_set(err,
                         "for ra and dec, give the scene's place as origin = (ra, dec, distance); beside the file");
    return index[ABSOLUTE] >= 0 || index[APPARENT] >= 0 ||
           error_set(err, "with ra and dec, call the magnitudes absmag if they are absolute, or appmag if apparent");
}

/* An empty cell gives NaN. */
static bool read_number(const struct reader *reader, enum column column, double *number, struct error *err)
{
    int index = reader->index[column];
    const char *cell = index >= 0 && index < (int)reader->cells->len ? reader->cells->pdata[index] : "";
    *number = NAN;
    if (!*cell || g_ascii_strcasecmp(cell, "nan") == 0)
        return true;
    const char *heading = reader->header->pdata[index];
    g_autoptr(GString) text = g_string_new(NULL);
    if (!csv_number(&reader->csv, cell, text) || !number_parse(text->str, number, NULL))
        return error_set(err, "%.40s is '%.40s', which is not a plain number such as 1234.5", heading, cell);
    return (*number >= columns[column].min && *number <= columns[column].max) ||
           error_set(err, "%.40s is %.40s, but must be from %g to %g", heading, cell, columns[column].min,
                     columns[column].max);
}

static bool require(const struct reader *reader, enum column column, double *number, struct error *err)
{
    return read_number(reader, column, number, err) &&
           (!isnan(*number) || error_set(err, "%.40s is empty", (char *)reader->header->pdata[reader->index[column]]));
}

/* From the front, the scene is the sky about its origin: north up, east to the left. */
static vec3 place_from_sky(const double origin[3], vec3 sky)
{
    double ra = radians(sky.x - origin[0]), dec = radians(sky.y), tilt = radians(origin[1]);
    double north = sin(dec) * cos(tilt) - cos(dec) * cos(ra) * sin(tilt);
    double away = sin(dec) * sin(tilt) + cos(dec) * cos(ra) * cos(tilt);
    return vec3_of(-sky.z * cos(dec) * sin(ra), sky.z * north, origin[2] - sky.z * away);
}

static bool read_place(const struct reader *reader, struct scenery_star *star, struct error *err)
{
    const struct star_list_desc *desc = reader->desc;
    bool is_sky = !has_three(reader, X);
    vec3 given;
    for (unsigned axis = 0; axis < 3; axis++)
        if (!require(reader, (is_sky ? RA : X) + axis, &given.at[axis], err))
            return false;
    double unit_m = desc->unit_m > 0 ? desc->unit_m : is_sky ? METRES_PER_PARSEC : desc->scene_unit_m;
    star->position = vec3_scale(is_sky ? place_from_sky(desc->origin, given) : given, unit_m / desc->scene_unit_m);
    if (!(vec3_length(star->position) <= 1e12))
        return error_set(err, "the star is more than 1e12 scene units away");
    enum column magnitude = reader->index[ABSOLUTE] >= 0 ? ABSOLUTE : is_sky ? APPARENT : MAGNITUDE;
    if (!require(reader, magnitude, &star->magnitude, err))
        return false;
    if (magnitude == APPARENT)
        star->magnitude -= 5 * log10(given.z * unit_m / METRES_PER_PARSEC / 10);
    return true;
}

static bool read_color(const struct reader *reader, vec3 *color, struct error *err)
{
    double cells[COLUMN_COUNT];
    for (enum column column = KELVIN; column <= BLUE; column++)
        if (!read_number(reader, column, cells + column, err))
            return false;
    /* Ballesteros's formula for a black body. */
    double kelvin =
        isnan(cells[KELVIN]) ? 4600 * (1 / (0.92 * cells[B_V] + 1.7) + 1 / (0.92 * cells[B_V] + 0.62)) : cells[KELVIN];
    if (!isnan(cells[RED] + cells[GREEN] + cells[BLUE]))
        *color = star_color_normalise(vec3_of(cells[RED], cells[GREEN], cells[BLUE]));
    else
        *color = isnan(kelvin) ? vec3_of(1, 1, 1) : star_color_of_temperature(kelvin);
    return true;
}

static bool add_star(const struct reader *reader, GArray *stars, struct error *err)
{
    if (!csv_check_row(&reader->csv, reader->cells, reader->header->len, err))
        return false;
    if (stars->len == SCENERY_MAX_STARS)
        return error_set(err, "a scene can have at most %d stars", SCENERY_MAX_STARS);
    struct scenery_star star;
    if (!read_place(reader, &star, err) || !read_color(reader, &star.color, err))
        return false;
    g_array_append_val(stars, star);
    return true;
}

static bool has_any_number(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (number_parse(cells->pdata[i], &(double){0}, &(const char *){NULL}))
            return true;
    return false;
}

bool star_list_read(const struct star_list_desc *desc, GArray *stars, struct error *err)
{
    g_autofree char *text = text_file_read(desc->path, err);
    g_autoptr(GPtrArray) header = g_ptr_array_new_with_free_func(g_free),
                         cells = g_ptr_array_new_with_free_func(g_free);
    struct reader reader = {.desc = desc, .header = header, .cells = cells};
    if (!text || !find_header(&reader, text, err))
        return false;
    bool ok = check_header(&reader, err);
    guint before = stars->len;
    /* Under the headings there may be a row of units, and a rule. */
    while (ok && csv_next(&reader.csv, cells))
        if (stars->len > before || reader.csv.is_unclosed || has_any_number(cells))
            ok = add_star(&reader, stars, err);
    ok = ok && (stars->len > before || error_set(err, "no star follows the headings"));
    return ok || error_prefix(err, "%s:%d", desc->path, reader.csv.line);
}

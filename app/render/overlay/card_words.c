#include "render/overlay/card_words.h"

#include "render/overlay/notation.h"
#include "render/overlay/words.h"
#include "scene/colormap.h"

#include <inttypes.h>

char *card_title(const struct card *card)
{
    g_autofree char *id = g_strdup_printf("%" PRId64, card_row(card)->id);
    return g_str_equal(id, card_row(card)->name) ? g_strconcat("Source ", id, NULL)
                                                 : g_strconcat(id, "  ", card_row(card)->name, NULL);
}

char *card_figure(double number)
{
    if (!isfinite(number) || number == 0)
        return g_strdup(number == 0 ? "0" : "–");
    double step = pow(10, floor(log10(fabs(number))) - 2);
    return g_strdup(notation_format(NOTATION_DECIMAL, number, fabs(number) < 1e6 ? fmin(step, 1) : step).text);
}

static char *quantity(double number, const char *unit)
{
    g_autofree char *digits = card_figure(number), *printed = notation_unit(unit);
    return g_strchomp(g_strconcat(digits, " ", printed, NULL));
}

/* Takes over the text, which may be NULL. */
static void add_fact(GPtrArray *facts, const char *label, char *text)
{
    if (!text)
        return;
    g_ptr_array_add(facts, g_strdup(label));
    g_ptr_array_add(facts, text);
}

static char *describe_centre(const struct cube *cube, const double voxel[3])
{
    char *sky = words_sky(cube->world, voxel[0], voxel[1]);
    if (sky || !isfinite(voxel[0] + voxel[1]))
        return sky;
    return g_strdup_printf("x %s, y %s", notation_format(NOTATION_DECIMAL, voxel[0], 0.1).text,
                           notation_format(NOTATION_DECIMAL, voxel[1], 0.1).text);
}

static void add_position(GPtrArray *facts, const char *label, const struct cube *cube, const double voxel[3])
{
    struct world_axis axis = world_axis(cube->world, 2);
    g_autofree char *name = words_quantity(&axis);
    *name = g_ascii_toupper(*name);
    add_fact(facts, label, describe_centre(cube, voxel));
    add_fact(facts, name, isfinite(voxel[2]) ? words_spectral(cube->world, voxel[2]) : NULL);
}

static char *describe_extent(const struct card *card)
{
    const int *size = card->measures->bounds.size;
    g_autofree char *label = g_strdup_printf("id %" PRId64 ", ", card->label);
    return g_strdup_printf("%s%" PRId64 " voxels in %d×%d×%d",
                           card->labels && card->label != card_row(card)->id ? label : "", card->measures->voxels,
                           size[0], size[1], size[2]);
}

char **card_facts(const struct card *card)
{
    const struct measures *measures = card->measures;
    GPtrArray *facts = g_ptr_array_new();
    if (measures) {
        g_autofree char *w20 = card_figure(measures->w20);
        g_autofree char *w50 = quantity(measures->w50, *measures->spectral_unit ? measures->spectral_unit : "channels");
        add_fact(facts, "Flux", quantity(measures->flux, measures->flux_unit));
        add_fact(facts, "Peak", quantity(measures->peak, card->cube->unit));
        add_position(facts, "Centroid", card->cube, measures->centroid);
        add_fact(facts, "w20, w50", g_strconcat(w20, ", ", w50, NULL));
        add_fact(facts, card->labels ? "Mask" : "Box", describe_extent(card));
    } else {
        add_position(facts, "Position", card->cube, card_row(card)->voxel);
    }
    g_ptr_array_add(facts, NULL);
    return (char **)g_ptr_array_free(facts, false);
}

enum column_rank card_column_rank(const struct catalogue *catalogue, int index)
{
    static const char *const telling[] = {"rel", "snr", "snr_max", "f_sum", "w50", "w20", "n_pix", NULL};
    static const char *const placing[] = {"x",     "y",     "z",     "x_min", "x_max", "y_min",
                                          "y_max", "z_min", "z_max", "ra",    "dec",   NULL};
    g_autofree char *name = g_ascii_strdown(table_column(catalogue->table, index)->name, -1);
    if (index == catalogue->id_column || index == catalogue->name_column)
        return RANK_NAMING;
    return g_strv_contains(telling, name) ? RANK_TELLING : g_strv_contains(placing, name) ? RANK_PLACING : RANK_OTHER;
}

char *card_cell(const struct card *card, const struct column *column)
{
    const char *text = column_text(column, card->row);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    double number = column->type == COLUMN_REAL ? column_number(column, card->row) : NAN;
    if (!*text)
        return g_strdup("–");
    /* A position needs more digits than a flux. */
    if (isfinite(number))
        text = g_ascii_formatd(digits, sizeof digits,
                               g_str_equal(column->unit, "deg") ? "%.8g"
                               : fabs(number) >= 1e4            ? "%.10g"
                                                                : "%.4g",
                               fabs(number) >= 1e4 ? round(number) : number);
    g_autofree char *unit = notation_unit(g_str_equal(column->unit, "-") ? "" : column->unit);
    return g_strchomp(g_strconcat(text, " ", unit, NULL));
}

/* The faint edge of a velocity field is noisy, so the line's own width sets the scale. Red recedes. */
static struct map_scale velocity_scale(const struct card *card)
{
    const struct measures *measures = card->measures;
    const struct measured_map *map = &measures->maps[1];
    double low = fmax(map->min, measures->spectral - measures->w20 / 2);
    double high = fmin(map->max, measures->spectral + measures->w20 / 2);
    bool falls = world_axis(card->cube->world, 2).quantity == WORLD_FREQUENCY;
    return (struct map_scale){"Moment 1", colormap_named("doppler"), falls ? high : low, falls ? low : high};
}

struct map_scale card_map_scale(const struct card *card, int order)
{
    const struct measured_map *map = &card->measures->maps[order];
    if (order == 0)
        return (struct map_scale){"Moment 0", colormap_named("ember"), 0,
                                  card->measures->flux < 0 ? map->min : map->max};
    return order == 1 ? velocity_scale(card) : (struct map_scale){"Moment 2", colormap_named("viridis"), 0, map->max};
}

char *card_scale_end(const struct map_scale *scale, double value)
{
    double span = fabs(scale->high - scale->low);
    if (!(span > 0) || value == 0)
        return card_figure(value);
    double step = pow(10, floor(log10(span)) - 1);
    return g_strdup(notation_format(NOTATION_DECIMAL, value, span < 1e6 ? fmin(step, 1) : step).text);
}

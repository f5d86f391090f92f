#include "render/overlay/key.h"

#include "render/overlay/words.h"
#include "scene/look.h"

enum color key_color(const struct look *look)
{
    return look->ratio != RATIO_OFF && look->color == COLOR_SIGMA ? COLOR_INTENSITY : look->color;
}

static void add_entry(struct key *key, double place, struct numeral numeral)
{
    if (key->count < MOST_KEY_ENTRIES)
        key->entries[key->count++] = (struct key_entry){place, numeral};
}

static void add_even_entries(struct key *key, const struct ruler *ruler, double most)
{
    double step = notation_step(ruler->notation, ruler_span(ruler) / most);
    struct ticks ticks;
    ruler_ticks(ruler, step, &ticks);
    for (int i = 0; i < ticks.count; i++)
        add_entry(key, ticks.at[i].place, notation_format(ruler->notation, ticks.at[i].value, step));
}

/* Under a stretch no one step suits the whole bar: near each of some even places, take the roundest value. */
static void add_stretched_entries(struct key *key, enum stretch stretch, double black, double white, int count)
{
    double range = white - black, decade = floor(log10(fmax(fabs(black), fabs(white))));
    for (int i = 0; i < count; i++) {
        double wanted = (i + 0.5) / count, exact = black + range * stretch_invert(stretch, wanted);
        for (int digits = 0; digits < 12; digits++) {
            double step = pow(10, decade - digits), value = round(exact / step) * step, u = (value - black) / range;
            if (u >= 0 && u <= 1 && fabs(stretch_apply(stretch, u) - wanted) < 0.35 / count) {
                add_entry(key, stretch_apply(stretch, u), notation_format(NOTATION_DECIMAL, value, step));
                break;
            }
        }
    }
}

static void add_brightness_entries(struct key *key, enum stretch stretch, double black, double white, double most)
{
    if (black == white) {
        add_entry(
            key, 1,
            notation_format(NOTATION_DECIMAL, white, notation_step(NOTATION_DECIMAL, fmax(fabs(white), 1e-3) / 500)));
    } else if (stretch == STRETCH_LINEAR) {
        struct ruler ruler = {.notation = NOTATION_DECIMAL};
        for (int i = 0; i <= RULER_INTERVALS; i++)
            ruler.values[i] = black + (white - black) * i / RULER_INTERVALS;
        add_even_entries(key, &ruler, most);
    } else {
        add_stretched_entries(key, stretch, black, white, (int)fmax(2, 0.7 * most));
    }
}

/* "Intensity, 10⁻³ Jy/beam" */
static char *heading_of(const char *quantity, int exponent, const char *unit)
{
    GString *heading = g_string_new(quantity);
    if (exponent || *unit)
        g_string_append(heading, ",");
    if (exponent)
        g_string_append_printf(heading, " %s%s", notation_power(exponent).text, g_ascii_isdigit(*unit) ? " ×" : "");
    if (*unit)
        g_string_append_printf(heading, " %s", unit);
    return g_string_free(heading, false);
}

static char *ratio_unit(const struct content *content)
{
    const char *first = content->layers[ROLE_FIRST]->cube->unit, *second = content->layers[ROLE_SECOND]->cube->unit;
    return *first && *second && g_ascii_strcasecmp(first, second) != 0 ? g_strdup_printf("(%s) / (%s)", second, first)
                                                                       : g_strdup("");
}

/* Values are given as the file holds them, so with negative signal they fall along the bar. */
static struct key brightness_key(const struct subject *subject, double most)
{
    const struct look *look = &subject->desc.look;
    bool is_ratio = look->ratio != RATIO_OFF;
    double black = subject->tone.black, white = subject->tone.white, largest = fmax(fabs(black), fabs(white));
    bool is_known = isfinite(black) && isfinite(white);
    bool is_ordinary = !is_known || largest < 1e-100 || (largest >= 0.05 && largest < 1e5);
    int exponent = is_ordinary ? 0 : 3 * (int)floor(log10(largest) / 3);
    double scale = pow(10, -exponent) * (is_ratio ? 1 : look_sign(look));
    g_autofree char *written = is_ratio ? ratio_unit(subject->desc.content) : g_strdup(subject_cube(subject)->unit);
    g_autofree char *unit = notation_unit(written);
    struct key key = {.heading = heading_of(is_ratio ? "Line ratio" : "Intensity", exponent, unit)};
    if (is_known)
        add_brightness_entries(&key, look->stretch, black * scale, white * scale, most);
    return key;
}

static struct key sigma_key(const struct subject *subject)
{
    bool is_negative = subject->desc.look.signal == SIGNAL_NEGATIVE;
    /* With no noise to measure, the bands are in steps of the cube's range. */
    const char *unit = subject->distributions.smoothed->has_noise ? "σ" : "Steps";
    struct key key = {.heading = g_strdup_printf("%s %s the median", unit, is_negative ? "below" : "above"),
                      .bands = SIGMA_BANDS};
    for (int i = 1; i < SIGMA_BANDS; i++)
        add_entry(&key, (double)i / SIGMA_BANDS, notation_format(NOTATION_WHOLE, sigma_band_edges[i - 1], 1));
    return key;
}

struct key key_of(const struct subject *subject, const struct ruler *depth, double most)
{
    enum color color = key_color(&subject->desc.look);
    if (color != COLOR_VELOCITY)
        return color == COLOR_SIGMA ? sigma_key(subject) : brightness_key(subject, most);
    struct key key = {.heading = words_axis(&depth->axis)};
    add_even_entries(&key, depth, most);
    return key;
}

#include "scene/level.h"

#include "base/text.h"

#include <glib.h>
#include <math.h>

bool level_parse(const char *text, struct level *level)
{
    const char *unit;
    if (!number_parse(text, &level->amount, &unit))
        return false;
    unit += strspn(unit, " ");
    if (!*unit)
        level->kind = LEVEL_DATA;
    else if (g_ascii_strcasecmp(unit, "sigma") == 0 || strcmp(unit, "σ") == 0)
        level->kind = LEVEL_SIGMA;
    else if (strcmp(unit, "%") == 0 && level->amount >= 0 && level->amount <= 100)
        level->kind = LEVEL_PERCENT;
    else
        return false;
    return true;
}

double level_value(struct level level, const struct distribution *distribution)
{
    switch (level.kind) {
    case LEVEL_DATA:
        return level.amount;
    case LEVEL_SIGMA:
        return distribution->median + level.amount * distribution->sigma;
    case LEVEL_PERCENT:
        return distribution_quantile(distribution, level.amount / 100);
    default:
        return NAN;
    }
}

double level_grain(const struct distribution *distribution)
{
    if (distribution->has_noise)
        return distribution->sigma;
    return distribution->max > distribution->min ? (distribution->max - distribution->min) / 40 : 1;
}

/* Rounds to the decimal place of `resolution`'s leading digit. */
static double round_to(double value, double resolution)
{
    if (value == 0 || fabs(value) < resolution / 2)
        return 0;
    int digits = (int)(floor(log10(fabs(value))) - floor(log10(resolution)));
    g_autofree char *format = g_strdup_printf("%%.%de", CLAMP(digits, 0, 16));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, value), NULL);
}

struct level level_step(double value, int steps, const struct distribution *distribution)
{
    /* Rungs are 0.2 grains apart up to 6 grains from the median, and 8% apart beyond. */
    static const double SPACING = 0.2, EVEN_RUNGS = 30, GROWTH = 1.08;
    double grain = level_grain(distribution);
    double from = (value - distribution->median) / grain / SPACING;
    double rung =
        fabs(from) <= EVEN_RUNGS ? from : copysign(EVEN_RUNGS + log(fabs(from) / EVEN_RUNGS) / log(GROWTH), from);
    rung = round(rung) + steps;
    double grains =
        SPACING * (fabs(rung) <= EVEN_RUNGS ? rung : copysign(EVEN_RUNGS * pow(GROWTH, fabs(rung) - EVEN_RUNGS), rung));
    /* One rung past either end keeps or discards everything, which is as far as there is any point in going. */
    grains = CLAMP(grains, GROWTH * (distribution->min - distribution->median) / grain - SPACING,
                   GROWTH * (distribution->max - distribution->median) / grain + SPACING);
    double resolution = fmax(SPACING, fabs(grains) / 20);
    if (distribution->has_noise)
        return (struct level){LEVEL_SIGMA, round_to(grains, resolution)};
    return (struct level){LEVEL_DATA, round_to(distribution->median + grains * grain, resolution * grain / 2)};
}

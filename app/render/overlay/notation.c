#include "render/overlay/notation.h"

#include <glib.h>
#include <math.h>

enum { MOST_DECIMALS = 7 };

static const double SLACK = 1e-9;

enum notation notation_of(const struct world *world, int axis)
{
    bool is_equatorial = world_axis(world, 0).in_hours;
    switch (world_axis(world, axis).quantity) {
    case WORLD_INDEX:
        return NOTATION_WHOLE;
    case WORLD_LONGITUDE:
        return is_equatorial ? NOTATION_HOURS : NOTATION_LONGITUDE;
    case WORLD_LATITUDE:
        return is_equatorial ? NOTATION_SEXAGESIMAL : NOTATION_LATITUDE;
    default:
        return NOTATION_DECIMAL;
    }
}

static double decimal_step(double least)
{
    double decade = pow(10, floor(log10(least))), digit = least / decade * (1 - SLACK);
    return decade * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* The first rung that is high enough, or else a power of two times the last. */
static double climb(const double *ladder, size_t rungs, double least)
{
    while (--rungs && *ladder < least * (1 - SLACK))
        ladder++;
    return *ladder * exp2(fmax(0, ceil(log2(least / *ladder) - SLACK)));
}

static double seconds_per_degree(enum notation notation)
{
    return notation == NOTATION_HOURS ? 240 : 3600;
}

double notation_step(enum notation notation, double least)
{
    /* Every step of an angle divides the circle, so that ticks stay round across 0. */
    static const double seconds[] = {1, 2, 5, 10, 15, 20, 30, 60, 120, 300, 600, 900, 1200, 1800, 3600};
    static const double degrees[] = {1, 2, 5, 10, 15, 30, 45, 90};
    if (notation == NOTATION_DECIMAL || notation == NOTATION_WHOLE)
        return decimal_step(notation == NOTATION_WHOLE ? fmax(least, 1) : least);
    if (notation == NOTATION_LONGITUDE || notation == NOTATION_LATITUDE)
        return least < 1 ? decimal_step(least) : climb(degrees, G_N_ELEMENTS(degrees), least);
    double scale = seconds_per_degree(notation), least_s = fmax(least * scale, pow(10, -MOST_DECIMALS));
    if (least_s > 3600 * (1 + SLACK))
        return climb(degrees, G_N_ELEMENTS(degrees), notation == NOTATION_HOURS ? fmax(least, 30) : least);
    return (least_s < 1 ? decimal_step(least_s) : climb(seconds, G_N_ELEMENTS(seconds), least_s)) / scale;
}

double notation_minor_step(enum notation notation, double step)
{
    for (int parts = 5; parts > 1; parts--)
        if (notation_step(notation, step / parts) < step / parts * (1 + 1e-6))
            return step / parts;
    return step;
}

static int decimals_of(double step)
{
    return (int)fmax(0, ceil(-log10(step) - 1e-6));
}

static void append_number(GString *text, double magnitude, double step)
{
    char format[16], number[32];
    if (decimals_of(step) <= MOST_DECIMALS && magnitude < 1e8)
        g_snprintf(format, sizeof format, "%%.%df", decimals_of(step));
    else
        g_snprintf(format, sizeof format, "%%.%dg", (int)fmin(15, 2 + log10(fmax(1, magnitude / step))));
    g_string_append(text, g_ascii_formatd(number, sizeof number, format, magnitude));
}

static void append_sexagesimal(GString *text, enum notation notation, double degrees, double step)
{
    static const char *const signs[2][3] = {{"°", "′", "″"}, {"ʰ", "ᵐ", "ˢ"}};
    const char *const *sign = signs[notation == NOTATION_HOURS];
    double scale = seconds_per_degree(notation), step_s = step * scale * (1 + SLACK);
    int decimals = MIN(decimals_of(step_s), MOST_DECIMALS);
    long long parts = llround(pow(10, decimals)), total = llround(degrees * scale * (double)parts);
    long long seconds = total / parts;
    g_string_append_printf(text, "%lld%s", seconds / 3600, sign[0]);
    if (step_s < 3600)
        g_string_append_printf(text, "%02lld%s", seconds / 60 % 60, sign[1]);
    if (step_s >= 60)
        return;
    g_string_append_printf(text, "%02lld", seconds % 60);
    if (decimals)
        g_string_append_printf(text, ".%0*lld", decimals, total % parts);
    g_string_append(text, sign[2]);
}

static struct numeral numeral_of(const GString *text)
{
    struct numeral numeral;
    g_strlcpy(numeral.text, text->str, sizeof numeral.text);
    return numeral;
}

struct numeral notation_format(enum notation notation, double value, double step)
{
    value = round(value / step) * step;
    if (notation == NOTATION_HOURS || notation == NOTATION_LONGITUDE)
        value = fabs(value - 360 * floor((value + step / 2) / 360));
    bool shows_plus = value > 0 && (notation == NOTATION_SEXAGESIMAL || notation == NOTATION_LATITUDE);
    g_autoptr(GString) text = g_string_new(value < 0 ? "−" : shows_plus ? "+" : "");
    if (notation == NOTATION_HOURS || notation == NOTATION_SEXAGESIMAL)
        append_sexagesimal(text, notation, fabs(value), step);
    else
        append_number(text, fabs(value), step);
    if (notation == NOTATION_LONGITUDE || notation == NOTATION_LATITUDE)
        g_string_append(text, "°");
    return numeral_of(text);
}

static void append_raised(GString *text, const char *number)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    for (; *number; number++)
        g_string_append(text, *number == '-' ? "⁻" : g_ascii_isdigit(*number) ? raised[*number - '0'] : "");
}

struct numeral notation_power(int exponent)
{
    g_autofree char *digits = g_strdup_printf("%d", exponent);
    g_autoptr(GString) text = g_string_new("10");
    append_raised(text, digits);
    return numeral_of(text);
}

/* The length of the whole exponent that `at` starts with, as in "**-2", "^(3)" or, after a letter, "-1"; else 0. */
static size_t exponent_length(const char *at, bool follows_letter)
{
    size_t length = g_str_has_prefix(at, "**") ? 2 : *at == '^';
    if (!length && !follows_letter)
        return 0;
    bool is_bracketed = length && at[length] == '(';
    length += is_bracketed;
    length += at[length] == '-' || at[length] == '+';
    size_t digits = strspn(at + length, "0123456789");
    const char *end = at + length + digits;
    bool goes_on = g_ascii_isalpha(*end) || (*end == '.' && g_ascii_isdigit(end[1]));
    return digits && !goes_on && (!is_bracketed || *end == ')') ? length + digits + is_bracketed : 0;
}

static void append_unit_word(GString *text, const char *word)
{
    static const char *const spellings[][2] = {{"JY", "Jy"},      {"BEAM", "beam"},  {"PIXEL", "pixel"},
                                               {"Angstrom", "Å"}, {"angstrom", "Å"}, {"um", "µm"},
                                               {"uJy", "µJy"}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(word, spellings[i][0]))
            word = spellings[i][1];
    g_string_append(text, word);
}

char *notation_unit(const char *unit)
{
    GString *text = g_string_new(NULL);
    for (const char *at = unit; *at;) {
        size_t letters = 0, exponent = exponent_length(at, at > unit && g_ascii_islower(at[-1]));
        while (g_ascii_isalpha(at[letters]))
            letters++;
        size_t length = exponent ? exponent : MAX(letters, 1);
        g_autofree char *part = g_strndup(at, length);
        (exponent ? append_raised : append_unit_word)(text, part);
        at += length;
    }
    return g_string_free(text, false);
}

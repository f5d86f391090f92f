#include "console/widgets/histogram.h"

#include "console/widgets/ramp.h"

#include <math.h>

enum { GUTTER = 6, TICK_PITCH = 13 };

/* How many eighths of a cell the bar fills. A single voxel still shows. */
static int bar_eighths(double count, double peak, int rows)
{
    return count > 0 ? 1 + (int)lround(log1p(count) / log1p(peak) * (8 * rows - 1)) : 0;
}

static double peak_count(const struct scale *scale)
{
    double peak = 1;
    for (int column = 0; column < scale->columns; column++)
        peak = fmax(peak, scale_count(scale, column));
    return peak;
}

/* Discarded voxels differ in texture too, for terminals with no colour. */
static void draw_bar(struct area plot, int x, int eighths, enum style style)
{
    for (int y = plot.height - 1; eighths > 0; y--, eighths -= 8) {
        if (style != STYLE_FAINT)
            area_text(plot, x, y, style, area_bar_glyph(eighths));
        else if (eighths > 3 || y == plot.height - 1)
            area_text(plot, x, y, style, eighths > 3 ? "░" : "▁");
    }
}

/* A threshold's line stands on its column's bar, which may be the only one there is. */
static void draw_bars(struct area plot, const struct scale *scale, const int limits[2], enum handle held)
{
    double peak = peak_count(scale);
    for (int x = 0; x < plot.width; x++) {
        int eighths = bar_eighths(scale_count(scale, x), peak, plot.height);
        enum style style = x < limits[HANDLE_LOWER] || x > limits[HANDLE_UPPER] ? STYLE_FAINT : STYLE_DATA;
        if (x == limits[HANDLE_LOWER] || x == limits[HANDLE_UPPER]) {
            style = x == limits[held] ? STYLE_MARKER : STYLE_WARNING;
            area_fill(area_part(plot, x, 0, 1, plot.height), style, "│");
            eighths = MIN(eighths, 8 * (plot.height - 1));
        }
        draw_bar(plot, x, eighths, style);
    }
}

static void draw_count_axis(struct area gutter, const struct scale *scale)
{
    static const char *const decades[] = {"1", "10", "100", "1k", "10k", "100k", "1M", "10M", "100M", "1G", "10G"};
    area_fill(area_part(gutter, GUTTER - 1, 0, 1, gutter.height), STYLE_FAINT, "│");
    double peak = peak_count(scale);
    int last_y = -2;
    for (int decade = (int)fmin(log10(peak), G_N_ELEMENTS(decades) - 1); decade >= 0; decade--) {
        int y = gutter.height - 1 - (bar_eighths(pow(10, decade), peak, gutter.height) - 1) / 8;
        if (y > last_y + 1) {
            area_printf(gutter, 0, y, STYLE_FAINT, "%*s┤", GUTTER - 1, decades[decade]);
            last_y = y;
        }
    }
}

static void draw_centred(struct area area, int x, int y, enum style style, const char *text)
{
    int width = area_measure(area, text);
    area_text(area, MAX(MIN(x - width / 2, area.width - width), 0), y, style, text);
}

/* A rule with ticks in sigma, over a row in data units. One tick falls on the median. */
static void draw_value_axis(struct area axis, const struct scale *scale)
{
    area_text(axis, GUTTER - 1, 0, STYLE_FAINT, "└");
    area_fill(area_part(axis, GUTTER, 0, scale->columns, 1), STYLE_FAINT, "─");
    for (int column = scale_column(scale, scale->median) % TICK_PITCH; column < scale->columns - 5;
         column += TICK_PITCH) {
        area_text(axis, GUTTER + column, 0, STYLE_FAINT, "┬");
        bool in_sigma = !isnan(scale->sigma);
        double tick = scale_round_number(scale, column, in_sigma);
        if (in_sigma)
            area_printf(axis, GUTTER + column + 1, 0, STYLE_FAINT, "%.4gσ", tick);
        double value = in_sigma ? scale->median + tick * scale->sigma : tick;
        draw_centred(axis, GUTTER + column, 1, STYLE_PLAIN, scale_label(scale, value).text);
    }
}

static char *marker_label(const struct model *model, const struct scale *scale, enum handle handle, bool held)
{
    GString *label = g_string_new(held ? "▸" : " ");
    g_string_append(label, handle == HANDLE_LOWER ? "lower " : "upper ");
    double level = threshold_level(model, handle);
    g_string_append(label, isnan(level) ? "none" : scale_label(scale, level).text);
    double sigmas = scale_in_sigma(scale, level);
    if (!isnan(sigmas))
        g_string_append_printf(label, fabs(sigmas) < 100 ? " = %.3gσ" : " = %.0fσ", round(sigmas * 100) / 100 + 0.0);
    return g_string_free(g_string_append_c(label, ' '), false);
}

static void draw_labels(struct area area, const struct model *model, const struct scale *scale, enum handle held)
{
    g_autofree char *lower = marker_label(model, scale, HANDLE_LOWER, held == HANDLE_LOWER);
    g_autofree char *upper = marker_label(model, scale, HANDLE_UPPER, held == HANDLE_UPPER);
    const char *labels[] = {lower, upper};
    int x[2], width[2];
    for (enum handle handle = HANDLE_LOWER; handle <= HANDLE_UPPER; handle++) {
        int column = GUTTER + threshold_column(model, scale, handle);
        width[handle] = area_measure(area, labels[handle]);
        x[handle] = MAX(column - width[handle] / 2, 0);
    }
    /* Each label sits over its marker, unless it has to make room for the other. */
    x[1] = MIN(MAX(x[1], x[0] + width[0] + 1), area.width - width[1]);
    x[0] = MAX(MIN(x[0], x[1] - width[0] - 1), 0);
    area_text(area, MAX(x[!held], 0), 0, STYLE_WARNING, labels[!held]);
    area_text(area, MAX(x[held], 0), 0, STYLE_BADGE, labels[held]);
}

static void draw_title(struct area area, const struct model *model, const struct scale *scale)
{
    const char *unit = value_string(model->histogram, "unit");
    g_autofree char *title = g_strdup_printf("Histogram%s%s", *unit ? " in " : "", unit);
    area_heading(area, title);
    g_autofree char *noise =
        isnan(scale->sigma) ? g_strdup("no usable sigma") : g_strdup_printf("σ %.3g", scale->sigma);
    double peak = value_number(model->histogram, "max");
    g_autofree char *facts = g_strdup_printf(" %s · peak %s ─", noise, scale_label(scale, peak).text);
    if (area_measure(area, title) + area_measure(area, facts) + 4 <= area.width)
        area_text_right(area, STYLE_FAINT, facts);
}

void histogram_draw(struct area area, const struct model *model, struct thresholds *thresholds)
{
    struct area title = area_take_top(&area, area.height > 3);
    struct scale scale;
    thresholds->plot = (struct area){0};
    if (!scale_init(&scale, model->histogram, area.width - GUTTER - 2)) {
        area_heading(title, "Histogram");
        draw_centred(area, area.width / 2, area.height / 2, STYLE_FAINT,
                     model->histogram ? "The voxels have no range of values." : "No dataset is on display yet.");
        return;
    }
    draw_title(title, model, &scale);
    draw_value_axis(area_take_bottom(&area, area.height < 5 ? 0 : 2), &scale);
    ramp_draw_bins(area_part(area_take_bottom(&area, area.height > 3), GUTTER, 0, scale.columns, 1), model->ramp);
    thresholds->plot = area_part(area, GUTTER, 0, scale.columns, area.height);
    if (area.height > 1) {
        draw_count_axis(area_part(area, 0, 1, GUTTER, area.height), &scale);
        int limits[] = {threshold_column(model, &scale, HANDLE_LOWER), threshold_column(model, &scale, HANDLE_UPPER)};
        draw_bars(area_part(area, GUTTER, 1, scale.columns, area.height), &scale, limits, thresholds->held);
    }
    draw_labels(area, model, &scale, thresholds->held);
}

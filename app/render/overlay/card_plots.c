#include "render/overlay/card_plots.h"

#include "render/overlay/card_words.h"
#include "render/overlay/notation.h"
#include "scene/colormap.h"

enum { PLOT_COLUMNS = 128, BAR_ROW = CARD_MAP_PITCH };

/* In ems of the type. */
static const double TITLE_ROOM = 1.35, BAR_ROOM = 0.75, NUMERAL_ROOM = 1.3, MAP_GAP = 0.7;
static const struct ink INK_INSIDE = {0.30F, 0.66F, 0.95F, 0.55F}, INK_WELL = {0, 0, 0, 1};

static void paint_texel(uint8_t *image, int x, int y, int colormap, double place)
{
    colormap_bytes(colormap, place, image + 4 * (y * CARD_IMAGE_WIDTH + x));
}

uint8_t *card_paint_image(const struct card *card)
{
    uint8_t *image = g_malloc0((size_t)4 * CARD_IMAGE_WIDTH * CARD_IMAGE_HEIGHT);
    const int *size = card->measures->map_size;
    for (int order = 0; order < MEASURES_ORDERS; order++) {
        struct map_scale scale = card_map_scale(card, order);
        int left = order * CARD_MAP_PITCH;
        for (int i = 0; i < size[0] * size[1]; i++) {
            double value = card->measures->maps[order].values[i];
            double place = (value - scale.low) / (scale.high - scale.low);
            if (!isnan(value))
                paint_texel(image, left + 1 + i % size[0], 1 + i / size[0], scale.colormap,
                            isfinite(place) ? place : 0.5);
        }
        for (int x = 0; x < CARD_MAP_PITCH; x++)
            paint_texel(image, left + x, BAR_ROW, scale.colormap, x / (CARD_MAP_PITCH - 1.0));
    }
    return image;
}

/* The spectrum's place on the sheet. */
struct plot {
    const struct sheet *sheet;
    double left, width, bottom, top;
    double from, to; /* the spectral values at the left and the right */
    double zero, scale;
    int columns;
    double values[PLOT_COLUMNS], inside[PLOT_COLUMNS];
};

/* Into columns, with the spectral value growing to the right. */
static void bin_spectrum(struct plot *plot, const struct measured_spectrum *spectrum)
{
    int count = spectrum->count, last = count - 1;
    bool falls = spectrum->spectral[0] > spectrum->spectral[last];
    double half = last ? fabs(spectrum->spectral[last] - spectrum->spectral[0]) / last / 2 : 0.5;
    plot->from = spectrum->spectral[falls ? last : 0] - half;
    plot->to = spectrum->spectral[falls ? 0 : last] + half;
    plot->columns = MIN(count, PLOT_COLUMNS);
    for (int column = 0; column < plot->columns; column++) {
        int first = (int)((int64_t)column * count / plot->columns);
        int end = (int)((column + INT64_C(1)) * count / plot->columns), known = 0;
        for (int i = first; i < end; i++) {
            int z = falls ? last - i : i;
            known += !isnan(spectrum->values[z]);
            plot->values[column] += isnan(spectrum->values[z]) ? 0 : spectrum->values[z];
            plot->inside[column] += spectrum->inside[z] / (end - first);
        }
        plot->values[column] = known ? plot->values[column] / known : NAN;
    }
}

/* Returns the value that is farthest from zero. */
static double fit_scale(struct plot *plot)
{
    double low = 0, high = 0;
    for (int column = 0; column < plot->columns; column++) {
        low = fmin(low, fmin(plot->values[column], plot->inside[column]));
        high = fmax(high, fmax(plot->values[column], plot->inside[column]));
    }
    plot->scale = high > low ? 0.88 * (plot->top - plot->bottom) / (high - low) : 0;
    plot->zero = round(plot->bottom + 0.06 * (plot->top - plot->bottom) - low * plot->scale);
    return high >= -low ? high : low;
}

static void draw_steps(const struct plot *plot)
{
    double step = plot->width / plot->columns;
    for (int column = 0; column < plot->columns; column++) {
        double x = plot->left + column * step, y = plot->zero + plot->inside[column] * plot->scale;
        struct area bar = area_between(x, fmin(y, plot->zero), x + step, fmax(y, plot->zero));
        if (bar.height > 0)
            sheet_fill(plot->sheet, &bar, INK_INSIDE);
    }
    sheet_line(plot->sheet, point_of(plot->left, plot->zero), point_of(plot->left + plot->width, plot->zero), INK_LINE);
    for (int column = 0; column < plot->columns; column++) {
        double x = plot->left + column * step, y = plot->zero + plot->values[column] * plot->scale;
        double before = plot->zero + plot->values[MAX(column - 1, 0)] * plot->scale;
        if (!isnan(y + before))
            sheet_line(plot->sheet, point_of(x, before), point_of(x, y), INK_TITLE);
        if (!isnan(y))
            sheet_line(plot->sheet, point_of(x, y), point_of(x + step, y), INK_TITLE);
    }
}

static double x_of(const struct plot *plot, double spectral)
{
    return plot->left + plot->width * (spectral - plot->from) / (plot->to - plot->from);
}

/* The unit stands at the right, and numerals keep clear of it. */
static void draw_axis(const struct plot *plot, const char *unit, int size)
{
    double baseline = plot->bottom - (0.45 + FONT_CAP_HEIGHT) * size, right = plot->left + plot->width;
    right -=
        sheet_write(plot->sheet, unit, size, point_of(right, baseline), 1, plot->width / 3, INK_QUIET) + size / 2.0;
    double span = plot->to - plot->from;
    if (!(span > 0 && isfinite(span)))
        return;
    double widest = font_width(plot->sheet->font, notation_format(NOTATION_DECIMAL, plot->to, span / 5).text, size);
    double step = notation_step(NOTATION_DECIMAL, span * fmin((widest + size) / plot->width, 0.4));
    for (int i = 0; i * step < span; i++) {
        double value = (ceil(plot->from / step) + i) * step, x = x_of(plot, value);
        struct numeral numeral = notation_format(NOTATION_DECIMAL, value, step);
        double half = font_width(plot->sheet->font, numeral.text, size) / 2;
        if (value <= plot->to)
            sheet_line(plot->sheet, point_of(x, plot->bottom), point_of(x, plot->bottom - 0.25 * size), INK_QUIET);
        if (x - half > plot->left - size / 2.0 && x + half < right)
            sheet_write(plot->sheet, numeral.text, size, point_of(x, baseline), 0.5, INFINITY, INK_QUIET);
    }
}

void card_plot_spectrum(const struct sheet *sheet, const struct area *area, const struct card *card, int size)
{
    const struct measured_spectrum *spectrum = card_spectrum(card);
    struct world_axis axis = world_axis(card->cube->world, 2);
    double top = area->centre.y + area->height / 2, left = area->centre.x - area->width / 2;
    struct plot plot = {.sheet = sheet,
                        .left = left,
                        .width = area->width,
                        .bottom = round(top - area->height + NUMERAL_ROOM * size),
                        .top = round(top - TITLE_ROOM * size)};
    bin_spectrum(&plot, spectrum);
    g_autofree char *peak = card_figure(fit_scale(&plot)), *unit = notation_unit(spectrum->unit);
    g_autofree char *remark = g_strdup_printf("peak %s %s", peak, unit);
    sheet_write(sheet, card->measures ? "Spectrum" : "Spectrum at its position", size, point_of(left, top - 0.9 * size),
                0, 0.55 * area->width, INK_TEXT);
    sheet_write(sheet, remark, size, point_of(left + area->width, top - 0.9 * size), 1,
                (card->measures ? 0.75 : 0.48) * area->width, INK_QUIET);
    struct area well = area_between(left, plot.bottom, left + area->width, plot.top);
    sheet_fill(sheet, &well, INK_WELL);
    double centre = x_of(&plot, card->measures ? card->measures->spectral
                                               : world_depth(card->cube->world, card_row(card)->voxel[2]));
    if (centre >= left && centre <= left + area->width)
        sheet_line(sheet, point_of(centre, plot.bottom), point_of(centre, plot.top), ink_faded(INK_LINE, 0.7));
    draw_steps(&plot);
    draw_axis(&plot, *axis.unit ? axis.unit : "channel", size);
}

static double map_side(double width, int size)
{
    return floor((width - (MEASURES_ORDERS - 1) * MAP_GAP * size) / MEASURES_ORDERS);
}

double card_maps_height(double width, int size)
{
    return map_side(width, size) + (TITLE_ROOM + BAR_ROOM + 2 * NUMERAL_ROOM - 0.3) * size;
}

static void draw_map(const struct sheet *sheet, const struct area *well, const struct card *card, int order)
{
    const int *pixels = card->measures->map_size;
    double height = pixels[1] * card->cube->pixel_aspect, scale = 0.94 * well->width / fmax(pixels[0], height);
    struct area map = {well->centre, well->along, pixels[0] * scale, height * scale};
    float left = (float)(order * CARD_MAP_PITCH + 1);
    sheet_fill(sheet, well, INK_WELL);
    sheet_image(sheet, &map, (float[]){left, 1, left + (float)pixels[0], 1 + (float)pixels[1]});
}

static void draw_scale(const struct sheet *sheet, const struct area *bar, const struct card *card, int order, int size)
{
    struct map_scale scale = card_map_scale(card, order);
    float texel = (float)(order * CARD_MAP_PITCH);
    sheet_image(sheet, bar, (float[]){texel + 0.5F, BAR_ROW + 0.5F, texel + CARD_MAP_PITCH - 0.5F, BAR_ROW + 0.5F});
    g_autofree char *low = card_scale_end(&scale, scale.low), *high = card_scale_end(&scale, scale.high);
    g_autofree char *unit = notation_unit(card->measures->maps[order].unit);
    vec3 start = point_of(bar->centre.x - bar->width / 2, bar->centre.y - bar->height / 2 - 1.1 * size);
    double used = sheet_write(sheet, low, size, start, 0, bar->width / 2, INK_QUIET);
    sheet_write(sheet, high, size, point_of(start.x + bar->width, start.y), 1, bar->width - used, INK_QUIET);
    sheet_write(sheet, unit, size, point_of(bar->centre.x, start.y - 1.15 * size), 0.5, bar->width + size, INK_QUIET);
}

void card_plot_maps(const struct sheet *sheet, const struct area *area, const struct card *card, int size)
{
    double side = map_side(area->width, size), top = area->centre.y + area->height / 2;
    double bottom = round(top - TITLE_ROOM * size) - side;
    for (int order = 0; order < MEASURES_ORDERS; order++) {
        double left = round(area->centre.x - area->width / 2 + order * (area->width - side) / (MEASURES_ORDERS - 1));
        sheet_write(sheet, card_map_scale(card, order).title, size, point_of(left, top - 0.9 * size), 0, side,
                    INK_TEXT);
        struct area well = area_between(left, bottom, left + side, bottom + side);
        struct area bar = area_between(left, round(bottom - BAR_ROOM * size), left + side, round(bottom - 0.3 * size));
        draw_map(sheet, &well, card, order);
        draw_scale(sheet, &bar, card, order, size);
    }
}

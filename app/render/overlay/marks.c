#include "render/overlay/marks.h"

static const struct ink HALO = {0, 0, 0, 0.96F};

static vec3 quarter_turn(vec3 direction)
{
    return point_of(-direction.y, direction.x);
}

struct area area_between(double left, double bottom, double right, double top)
{
    return (struct area){point_of((left + right) / 2, (bottom + top) / 2), point_of(1, 0), right - left, top - bottom};
}

double area_reach(const struct area *area, vec3 direction)
{
    return (fabs(vec3_dot(area->along, direction)) * area->width +
            fabs(vec3_dot(quarter_turn(area->along), direction)) * area->height) /
           2;
}

bool areas_overlap(const struct area *a, const struct area *b)
{
    const vec3 sides[] = {a->along, quarter_turn(a->along), b->along, quarter_turn(b->along)};
    for (int i = 0; i < 4; i++)
        if (fabs(vec3_dot(vec3_sub(a->centre, b->centre), sides[i])) >=
            area_reach(a, sides[i]) + area_reach(b, sides[i]))
            return false;
    return true;
}

void marks_add_line(GArray *marks, vec3 from, vec3 to, struct ink ink, bool is_among_gas)
{
    struct mark mark = {.paint = PAINT_LINE, .is_among_gas = is_among_gas, .corners = {from, to}, .inks = {ink}};
    g_array_append_val(marks, mark);
}

void marks_fade(GArray *marks, guint first, double share)
{
    for (guint i = first; i < marks->len; i++) {
        struct ink *inks = g_array_index(marks, struct mark, i).inks;
        for (int corner = 0; corner < 4; corner++)
            inks[corner] = ink_faded(inks[corner], share);
    }
}

void sheet_add(const struct sheet *sheet, struct mark mark)
{
    mark.is_among_gas = sheet->is_among_gas;
    for (int i = 0; i < 4; i++)
        mark.corners[i] = transform_point(&sheet->to_room, mark.corners[i]);
    g_array_append_val(sheet->marks, mark);
}

void sheet_line(const struct sheet *sheet, vec3 from, vec3 to, struct ink ink)
{
    sheet_add(sheet, (struct mark){.paint = PAINT_LINE, .corners = {from, to}, .inks = {ink}});
}

/* `extent` is left, bottom, right and top, from `origin`. */
static struct mark patch(enum paint paint, vec3 origin, vec3 along, const double extent[4], struct ink ink)
{
    struct mark mark = {.paint = paint, .inks = {ink, ink, ink, ink}};
    for (int i = 0; i < 4; i++)
        mark.corners[i] = vec3_add(origin, vec3_add(vec3_scale(along, extent[i == 1 || i == 2 ? 2 : 0]),
                                                    vec3_scale(quarter_turn(along), extent[i < 2 ? 1 : 3])));
    return mark;
}

static struct mark area_patch(enum paint paint, const struct area *area, struct ink ink)
{
    double x = area->width / 2, y = area->height / 2;
    return patch(paint, area->centre, area->along, (double[]){-x, -y, x, y}, ink);
}

void sheet_fill(const struct sheet *sheet, const struct area *area, struct ink ink)
{
    sheet_add(sheet, area_patch(PAINT_FLAT, area, ink));
}

void sheet_colormap(const struct sheet *sheet, const struct area *area, double from, double to)
{
    struct mark mark = area_patch(PAINT_COLORMAP, area, (struct ink){.alpha = 1});
    mark.texture[0] = (float)from;
    mark.texture[2] = (float)to;
    sheet_add(sheet, mark);
}

void sheet_image(const struct sheet *sheet, const struct area *area, const float texels[4])
{
    struct mark mark = area_patch(PAINT_IMAGE, area, (struct ink){.alpha = 1});
    memcpy(mark.texture, texels, sizeof mark.texture);
    sheet_add(sheet, mark);
}

struct area sheet_text_area(const struct sheet *sheet, const char *text, int size, vec3 start)
{
    return area_between(start.x, start.y, start.x + font_width(sheet->font, text, size),
                        start.y + FONT_CAP_HEIGHT * size);
}

static void write_glyphs(const struct sheet *sheet, struct pen pen, vec3 start, vec3 along, const struct ink *ink)
{
    while (font_advance(sheet->font, &pen)) {
        const struct glyph_image *image = ink ? &pen.glyph->ink : &pen.glyph->halo;
        if (image->extent[0] == image->extent[2])
            continue;
        struct mark mark =
            patch(PAINT_GLYPH, vec3_add(start, vec3_scale(along, pen.x)), along, image->extent, ink ? *ink : HALO);
        memcpy(mark.texture, image->texels, sizeof mark.texture);
        sheet_add(sheet, mark);
    }
}

/* With no ink, its halo. */
static void write_text(const struct sheet *sheet, const char *text, int size, const struct area *area,
                       const struct ink *ink)
{
    vec3 start = vec3_sub(area->centre, vec3_add(vec3_scale(area->along, area->width / 2),
                                                 vec3_scale(quarter_turn(area->along), area->height / 2)));
    /* Hinting only helps with the baseline between two pixels. */
    for (int axis = 0; axis < 2; axis++)
        if (fabs(area->along.at[axis]) < 1e-6)
            start.at[axis] = round(start.at[axis]);
    write_glyphs(sheet, (struct pen){.rest = text, .size = size}, start, area->along, ink);
}

void sheet_text(const struct sheet *sheet, const char *text, int size, const struct area *area, struct ink ink)
{
    write_text(sheet, text, size, area, NULL);
    write_text(sheet, text, size, area, &ink);
}

void sheet_plain_text(const struct sheet *sheet, const char *text, int size, const struct area *area, struct ink ink)
{
    write_text(sheet, text, size, area, &ink);
}

double sheet_write(const struct sheet *sheet, const char *text, int size, vec3 point, double anchor, double most_width,
                   struct ink ink)
{
    g_autofree char *line = font_line(sheet->font, text, size, most_width);
    struct area area = sheet_text_area(sheet, line, size, point);
    area.centre.x -= anchor * area.width;
    sheet_plain_text(sheet, line, size, &area, ink);
    return area.width;
}

#include "render/overlay/legend.h"

#include "render/overlay/key.h"
#include "render/overlay/words.h"
#include "scene/look.h"

static struct area numeral_area(const struct layout *layout, const struct sheet *sheet, const struct area *bar,
                                const struct key_entry *entry, double baseline)
{
    struct area area = sheet_text_area(sheet, entry->numeral.text, layout->small, point_of(0, baseline));
    double limit = (bar->width + layout->small - area.width) / 2;
    area.centre.x = bar->centre.x + CLAMP((entry->place - 0.5) * bar->width, -limit, limit);
    return area;
}

static bool is_crowded(const struct layout *layout, const struct sheet *sheet, const struct area *bar,
                       const struct key *key)
{
    for (int i = 1; i < key->count; i++) {
        struct area last = numeral_area(layout, sheet, bar, &key->entries[i - 1], 0);
        struct area area = numeral_area(layout, sheet, bar, &key->entries[i], 0);
        area.width += 1.4 * layout->small;
        if (areas_overlap(&last, &area))
            return true;
    }
    return false;
}

static struct key fitting_key(const struct layout *layout, const struct sheet *sheet, const struct area *bar)
{
    for (int most = 7;; most--) {
        struct key key = key_of(layout->desc->subject, &layout->rulers->colored_depth, most);
        if (most == 1 || key.bands || !is_crowded(layout, sheet, bar, &key))
            return key;
        g_free(key.heading);
    }
}

static void draw_colors(const struct sheet *sheet, const struct area *bar, int bands)
{
    if (!bands)
        sheet_colormap(sheet, bar, 0, 1);
    for (int i = 0; i < bands; i++) {
        struct area band = *bar;
        band.width /= bands;
        band.centre.x += (i - (bands - 1) / 2.0) * band.width;
        sheet_colormap(sheet, &band, i / (bands - 1.0), i / (bands - 1.0));
    }
}

/* Returns the top of the text. */
static double draw_heading(const struct layout *layout, const struct sheet *sheet, const char *heading, vec3 start,
                           double width)
{
    g_auto(GStrv) lines = font_wrap(sheet->font, heading, layout->small, width, 3);
    double top = start.y;
    for (guint i = g_strv_length(lines); i-- > 0; start.y += 1.3 * layout->small) {
        struct area area = sheet_text_area(sheet, lines[i], layout->small, start);
        sheet_text(sheet, lines[i], layout->small, &area, INK_TEXT);
        top = start.y + area.height;
    }
    return top;
}

static struct area draw_bar(const struct layout *layout, const struct sheet *sheet, double left, double right,
                            double bottom)
{
    double size = layout->small, rim = fmax(1, round(size / 16));
    double low = round(bottom + 1.45 * size), high = low + round(0.7 * size);
    struct area bar = area_between(left, low, right, high);
    struct area frame = area_between(left - rim, low - rim, right + rim, high + rim);
    sheet_fill(sheet, &frame, (struct ink){0.3F, 0.32F, 0.36F, 1});
    struct key key = fitting_key(layout, sheet, &bar);
    draw_colors(sheet, &bar, key.bands);
    for (const struct key_entry *entry = key.entries; entry < key.entries + key.count; entry++) {
        double x = round(left + entry->place * bar.width - rim / 2);
        struct area tick = area_between(x, low - rim - round(0.25 * size), x + rim, low);
        struct area area = numeral_area(layout, sheet, &bar, entry, bottom);
        sheet_text(sheet, entry->numeral.text, layout->small, &area, INK_TEXT);
        sheet_fill(sheet, &tick, INK_QUIET);
    }
    double top = draw_heading(layout, sheet, key.heading, point_of(left, high + 0.6 * size), bar.width);
    g_free(key.heading);
    return area_between(left, bottom, right, top);
}

/* A surface has one value all over, so a bar would mislead. */
static struct area draw_surface_level(const struct layout *layout, const struct sheet *sheet, double left, double right,
                                      double bottom)
{
    double level = layout->desc->subject->tone.min * look_sign(layout->look);
    if (!isfinite(level))
        return area_between(right, bottom, right, bottom);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *unit = notation_unit(layout->cube->unit);
    g_autofree char *heading =
        g_strdup_printf("Surface at %s %s", g_ascii_formatd(number, sizeof number, "%.4g", level), unit);
    return area_between(left, bottom, right,
                        draw_heading(layout, sheet, heading, point_of(left, bottom), right - left));
}

/* Flat on the sheet, so that it has no parallax. `directions` are those of px, py and pd as the viewer sees them. */
static void draw_cube_face(const struct sheet *sheet, const vec3 directions[3], vec3 centre, int axis)
{
    struct mark face = {.paint = PAINT_FLAT};
    for (int i = 0; i < 4; i++) {
        vec3 place, corner = centre;
        place.at[axis] = directions[axis].z > 0;
        place.at[(axis + 1) % 3] = i == 1 || i == 2;
        place.at[(axis + 2) % 3] = i >= 2;
        for (int j = 0; j < 3; j++)
            corner = vec3_add(corner, vec3_scale(directions[j], place.at[j] - 0.5));
        face.corners[i] = point_of(corner.x, corner.y);
        face.inks[i] = (struct ink){(float)place.z, (float)place.y, (float)place.x, 1};
    }
    sheet_add(sheet, face);
    for (int i = 0; i < 4; i++)
        sheet_line(sheet, face.corners[i], face.corners[(i + 1) % 4], INK_QUIET);
}

static struct area draw_cube(const struct layout *layout, const struct sheet *sheet, double left, double right,
                             double bottom)
{
    static const struct ink inks[] = {{0.45F, 0.6F, 1, 1}, {0.4F, 0.85F, 0.45F, 1}, {1, 0.45F, 0.42F, 1}};
    static const char *const colors[] = {"Blue", "Green", "Red"};
    double side = (layout->detail == DETAIL_FULL ? 3.2 : 2.2) * layout->em, radius = side * sqrt(3) / 2;
    vec3 centre = point_of(right - radius, bottom + radius), directions[3];
    for (int axis = 0; axis < 3; axis++) {
        vec3 direction = transform_direction(&layout->lens.volume_to_eye, layout->voxel_to_room.axis[axis]);
        directions[axis] =
            vec3_scale(vec3_normalize(direction), axis == 2 && layout->cube->depth_reversed ? -side : side);
    }
    double text_right = centre.x - radius - 0.4 * layout->em, used_left = text_right;
    for (int axis = 0; axis < 3; axis++) {
        draw_cube_face(sheet, directions, centre, axis);
        const struct ruler *ruler = axis == 2 ? &layout->rulers->depth : layout->rulers->sky[axis];
        g_autofree char *quantity = words_quantity(&ruler->axis);
        g_autofree char *text = g_strdup_printf("%s: %s", colors[axis], quantity);
        g_auto(GStrv) lines = font_wrap(sheet->font, text, layout->small, text_right - left + 2 * layout->em, 1);
        if (layout->detail < DETAIL_FULL)
            continue;
        struct area area = sheet_text_area(sheet, lines[0], layout->small, point_of(0, 0));
        area.centre = point_of(text_right - area.width / 2, centre.y + (axis - 1) * 1.45 * layout->small);
        sheet_text(sheet, lines[0], layout->small, &area, inks[axis]);
        used_left = fmin(used_left, text_right - area.width);
    }
    return area_between(used_left, bottom, right, bottom + 2 * radius);
}

struct area legend_draw(const struct layout *layout, const struct sheet *sheet, double left, double right,
                        double bottom)
{
    const struct look *look = layout->look;
    if (look_colors_sources(look))
        return area_between(
            left, bottom, right,
            draw_heading(layout, sheet, "A colour for each source", point_of(left, bottom), right - left));
    if (key_color(look) == COLOR_POSITION)
        return draw_cube(layout, sheet, left, right, bottom);
    bool is_one_color = look->transfer == TRANSFER_SURFACE && look->color == COLOR_INTENSITY &&
                        look->ratio == RATIO_OFF && look->slice == SLICE_OFF;
    return (is_one_color ? draw_surface_level : draw_bar)(layout, sheet, left, right, bottom);
}

#include "render/overlay/panels.h"

#include "render/overlay/caption.h"
#include "render/overlay/legend.h"
#include "render/overlay/source_card.h"
#include "render/overlay/words.h"
#include "scene/camera.h"

/* In ems. */
static const double LINE_PITCH = 1.45, TITLE_SIZE = 1.45, LEGEND_WIDTH = 14.5, STANDING_WIDTH = 19;

/* Text that runs down a sheet. */
struct stack {
    const struct layout *layout;
    const struct sheet *sheet;
    double left, width;
    double top; /* of the next line */
};

/* Returns where the text ends. */
static double write_at(const struct stack *column, double left, const char *text, int size, struct ink ink)
{
    struct area area = sheet_text_area(column->sheet, text, size, point_of(left, column->top - FONT_CAP_HEIGHT * size));
    sheet_text(column->sheet, text, size, &area, ink);
    area.height += 0.5 * size;
    area.width += size;
    if (!column->layout->stands)
        layout_take(column->layout, area);
    return area.centre.x + (area.width - size) / 2;
}

static void write_lines(struct stack *column, char **lines, int size, struct ink ink)
{
    for (char **line = lines; *line; line++) {
        write_at(column, column->left, *line, size, ink);
        column->top -= LINE_PITCH * size;
    }
}

static void write_wrapped(struct stack *column, const char *text, int size, int most_lines, struct ink ink)
{
    g_auto(GStrv) lines = font_wrap(column->sheet->font, text, size, column->width, most_lines);
    write_lines(column, lines, size, ink);
}

/* What kind of cube this is, then a remark: on the same line if it fits. */
static void write_nature(struct stack *column, const char *remark, int size, int most_lines)
{
    bool is_model = subject_is_model(column->layout->desc->subject);
    double end =
        write_at(column, column->left, is_model ? "Model" : "Observation", size, is_model ? INK_MODEL : INK_TEXT);
    g_autofree char *rest = g_strconcat("·  ", remark, NULL);
    end += 0.64 * size;
    g_auto(GStrv) lines = font_wrap(column->sheet->font, rest, size, column->left + column->width - end, 2);
    bool fits = !lines[1];
    if (fits && *remark)
        write_at(column, end, lines[0], size, INK_QUIET);
    column->top -= LINE_PITCH * size;
    if (!fits)
        write_wrapped(column, remark, size, most_lines, INK_QUIET);
}

static void write_title(struct stack *column, int most_lines)
{
    const struct layout *layout = column->layout;
    g_autofree char *title = content_title(layout->desc->subject->desc.content);
    int title_size = layout->detail == DETAIL_FULL ? (int)lround(TITLE_SIZE * layout->em) : layout->em + 1;
    write_wrapped(column, title, title_size, most_lines, INK_TITLE);
}

static void write_heading(struct stack *column, int most_lines)
{
    const struct layout *layout = column->layout;
    g_autofree char *depth = words_depth(layout->cube);
    g_autofree char *slice = words_slice(layout->look, layout->cube), *ratio = words_ratio(layout->desc->subject);
    write_title(column, most_lines);
    write_nature(column, depth, layout->small, 1);
    if (ratio)
        write_wrapped(column, ratio, layout->small, most_lines, INK_QUIET);
    if (slice)
        write_wrapped(column, slice, layout->small, 2, INK_SLICE);
}

/* A dark plate under the marks from `first` on, which keeps them legible in front of gas. Returns its area. */
static struct area put_plate(const struct layout *layout, const struct sheet *sheet, guint first, struct area area)
{
    bool stands = layout->stands;
    area.width += (stands ? 2 : 1.2) * layout->em;
    area.height += (stands ? 2 : 1.2) * layout->em;
    sheet_fill(sheet, &area, stands ? INK_PLATE : (struct ink){.alpha = INK_PLATE.alpha});
    struct mark plate = g_array_index(layout->marks, struct mark, layout->marks->len - 1);
    g_array_set_size(layout->marks, layout->marks->len - 1);
    g_array_insert_val(layout->marks, first, plate);
    return area;
}

static int credit_size(const struct layout *layout)
{
    return layout->detail == DETAIL_FULL ? (int)lround(0.9 * layout->small) : layout->small;
}

/* The credit on the left and the legend on the right. */
static void write_footer(struct stack column, double bottom)
{
    const struct layout *layout = column.layout;
    double width = round(layout->detail == DETAIL_FULL ? LEGEND_WIDTH * layout->em : 10 * layout->em);
    double right = column.left + column.width;
    guint first = layout->marks->len;
    struct area legend =
        put_plate(layout, column.sheet, first, legend_draw(layout, column.sheet, right - width, right, bottom));
    layout_take(layout, legend);
    g_autofree char *credit = words_credit(layout->desc->subject);
    int size = credit_size(layout);
    g_auto(GStrv) lines = font_wrap(layout->font, credit, size, column.width - width - 2 * layout->em, 3);
    column.top = bottom + (FONT_CAP_HEIGHT + LINE_PITCH * ((int)g_strv_length(lines) - 1)) * size;
    write_lines(&column, lines, size, INK_QUIET);
}

static void draw_in_window(const struct layout *layout)
{
    /* The plane of zero parallax, where both eyes share every pixel. */
    struct sheet sheet = layout_screen_sheet(layout, CAMERA_FOCUS_M);
    double margin = layout->detail == DETAIL_FULL ? round(1.4 * layout->em) : layout->detail == DETAIL_BRIEF ? 7 : 3;
    struct stack column = {layout, &sheet, margin, layout->view.width - 2 * margin, layout->view.height - margin};
    if (layout->detail < DETAIL_BRIEF) {
        if (layout->detail == DETAIL_MODEL_LABEL && subject_is_model(layout->desc->subject))
            write_at(&column, margin, "Model", layout->em, INK_MODEL);
    } else if (layout->desc->scene.overlay == OVERLAY_SHOW || layout->desc->subject->atlas) {
        g_autofree char *credit = words_credit(layout->desc->subject);
        if (layout->desc->scene.overlay == OVERLAY_ON)
            write_title(&column, 1);
        write_nature(&column, credit, credit_size(layout), 2);
    } else {
        write_heading(&column, 1);
        write_footer(column, margin);
    }
}

struct sheet panel_sheet(const struct layout *layout, double side, double width_ems)
{
    return layout_standing_sheet(
        layout, side * (layout->aside_deg + layout->em_deg * width_ems / 2) / cos(radians(fmin(layout->panel_deg, 60))),
        layout->panel_deg, CAMERA_FOCUS_M);
}

static void draw_standing_panels(const struct layout *layout, struct stack column, const char *credit)
{
    double top = column.top, half = LEGEND_WIDTH * layout->em / 2;
    guint first = layout->marks->len;
    write_heading(&column, 3);
    column.top -= *credit ? 0.6 * layout->em : 0;
    write_wrapped(&column, credit, layout->small, 4, INK_QUIET);
    put_plate(layout, column.sheet, first,
              area_between(column.left, column.top + 0.6 * layout->small, -column.left, top));
    struct sheet sheet = panel_sheet(layout, 1, LEGEND_WIDTH);
    first = layout->marks->len;
    put_plate(layout, &sheet, first, legend_draw(layout, &sheet, -half, half, -layout->em));
}

/* In a picture too coarse for panels. */
static void draw_standing_label(const struct layout *layout)
{
    struct sheet sheet = panel_sheet(layout, -1, 4);
    if (layout->detail == DETAIL_MODEL_LABEL && subject_is_model(layout->desc->subject))
        write_at(&(struct stack){layout, &sheet, 0, 0, 0}, -1.5 * layout->em, "Model", layout->em, INK_MODEL);
}

static void draw_standing(const struct layout *layout)
{
    if (layout->detail < DETAIL_BRIEF) {
        draw_standing_label(layout);
        return;
    }
    /* It gives up its place to a source's card, and goes under the legend. */
    bool is_displaced = source_card_shown(layout);
    double width = (is_displaced ? LEGEND_WIDTH : STANDING_WIDTH) * layout->em;
    struct sheet sheet = panel_sheet(layout, is_displaced ? 1 : -1, width / layout->em);
    struct stack column = {layout, &sheet, -width / 2, width, (is_displaced ? -4 : 3) * layout->em};
    g_autofree char *credit = words_credit(layout->desc->subject);
    if (layout->desc->scene.overlay == OVERLAY_SHOW || layout->desc->subject->atlas)
        write_nature(&column, credit, credit_size(layout), 4);
    else
        draw_standing_panels(layout, column, credit);
}

void panels_draw(const struct layout *layout)
{
    (layout->stands ? draw_standing : draw_in_window)(layout);
    caption_draw(layout);
}

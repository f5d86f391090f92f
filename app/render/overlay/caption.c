#include "render/overlay/caption.h"

#include "scene/camera.h"

enum { SMALLEST_SIZE = 7, COMFORTABLE_LINES = 4, MOST_LINES = 12 };

/* In ems of the overlay. */
static const double CAPTION_SIZE = 1.65;
/* In ems of the caption. */
static const double PITCH = 1.4, PADDING = 0.6, LONGEST_LINE = 32, LONGEST_STANDING_LINE = 21;
/* The caption covers the gas, so it must not seem to lie behind it. As a share of the target's distance. */
static const double NEARNESS = 0.8;
/* Where a standing caption's top is, below eye level. */
static const double STANDING_BELOW_DEG = 19;

struct paragraph {
    char **lines;
    int size;
    double width, height; /* with the padding */
};

/* Keeps the author's line breaks. */
static char **wrap(struct font *font, const char *text, int size, double width)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "\r\n", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    int room = MOST_LINES;
    for (char **part = parts; *part && room; part++) {
        g_auto(GStrv) lines = font_wrap(font, *part, size, width, room);
        g_strv_builder_addv(builder, (const char **)lines);
        room -= (int)g_strv_length(lines);
    }
    return g_strv_builder_end(builder);
}

static guint count_lines(struct font *font, const char *text, int size, double width)
{
    g_auto(GStrv) lines = wrap(font, text, size, width);
    return g_strv_length(lines);
}

/* A long text gets smaller type. Its lines are then evened out, so that no word is left alone on the last. */
static struct paragraph typeset(struct font *font, const char *text, int size, double width)
{
    int smallest = MAX(SMALLEST_SIZE, 2 * size / 3);
    while (size > smallest && count_lines(font, text, size, width) > COMFORTABLE_LINES)
        size = MAX(smallest, 7 * size / 8);
    guint count = count_lines(font, text, size, width);
    for (double less = width / 4; count > 1 && count < MOST_LINES && less > size; less /= 2)
        width -= count_lines(font, text, size, width - less) == count ? less : 0;
    struct paragraph paragraph = {wrap(font, text, size, width), size, 0,
                                  (FONT_CAP_HEIGHT + PITCH * (count - 1.0) + 2 * PADDING) * size};
    for (char **line = paragraph.lines; *line; line++)
        paragraph.width = fmax(paragraph.width, font_width(font, *line, size) + 3 * PADDING * size);
    return paragraph;
}

static void write_paragraph(const struct sheet *sheet, const struct paragraph *paragraph, const struct area *plate)
{
    sheet_fill(sheet, plate, INK_PLATE);
    double baseline = plate->centre.y + plate->height / 2 - (PADDING + FONT_CAP_HEIGHT) * paragraph->size;
    for (char **line = paragraph->lines; *line; line++, baseline -= PITCH * paragraph->size) {
        struct area area = sheet_text_area(sheet, *line, paragraph->size, point_of(0, baseline));
        area.centre.x = plate->centre.x;
        sheet_text(sheet, *line, paragraph->size, &area, INK_TITLE);
    }
}

static void place(const struct layout *layout, const struct paragraph *paragraph)
{
    struct area plate = {point_of(0, -paragraph->height / 2), point_of(1, 0), paragraph->width, paragraph->height};
    struct sheet sheet;
    if (layout->stands && isnan(layout->caption_deg)) {
        sheet = layout_standing_sheet(layout, 0, -STANDING_BELOW_DEG, NEARNESS * CAMERA_FOCUS_M);
    } else if (layout->stands) {
        double half_deg = degrees_of(atan(radians(layout->em_deg) * paragraph->height / layout->em / 2));
        sheet = layout_standing_sheet(layout, 0, layout->caption_deg + half_deg, NEARNESS * CAMERA_FOCUS_M);
        plate.centre.y = 0;
    } else {
        sheet = layout_screen_sheet(layout, NEARNESS * CAMERA_FOCUS_M);
        plate.centre = point_of(layout->view.width / 2.0, round(0.06 * layout->view.height) + paragraph->height / 2);
        while (!layout_is_free(layout, &plate) && plate.centre.y < layout->view.height / 2.0)
            plate.centre.y += layout->em;
        layout_take(layout, plate);
    }
    write_paragraph(&sheet, paragraph, &plate);
}

void caption_draw(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    if (!(scene->caption_opacity > 0) || layout->detail == DETAIL_LINES)
        return;
    int size = layout->detail < DETAIL_BRIEF ? layout->em : (int)lround(CAPTION_SIZE * layout->em);
    double width =
        layout->stands ? LONGEST_STANDING_LINE * size : fmin(LONGEST_LINE * size, 0.9 * layout->view.width - 2 * size);
    struct paragraph paragraph = typeset(layout->font, scene->caption, size, width);
    guint first = layout->marks->len;
    if (*paragraph.lines)
        place(layout, &paragraph);
    marks_fade(layout->marks, first, fmin(scene->caption_opacity, 1));
    g_strfreev(paragraph.lines);
}

#include "render/overlay/cursor.h"

#include "render/overlay/box.h"
#include "render/overlay/panels.h"
#include "render/overlay/words.h"
#include "scene/camera.h"
#include "scene/cursor.h"

enum { RING_SIDES = 24, PLOT_COLUMNS = 128 };

/* In ems. */
static const double RING_RADIUS = 0.75, CARD_PADDING = 0.6, CARD_LEAST_WIDTH = 13, PLOT_HEIGHT = 4, LINE_PITCH = 1.4;
/* Within reach, the card floats at this share of the cursor's distance, where less gas is in front of it. */
static const double REACH_M = 0.9, CARD_NEARNESS = 0.7, NEAREST_CARD_M = 0.35;

static void draw_ring(const struct sheet *sheet, vec3 centre, double inner, double outer, struct ink ink)
{
    for (int side = 0; side < RING_SIDES; side++) {
        struct mark mark = {.paint = PAINT_FLAT, .inks = {ink, ink, ink, ink}};
        for (int i = 0; i < 4; i++) {
            double angle = 2 * M_PI * (side + (i >= 2)) / RING_SIDES, radius = i == 1 || i == 2 ? outer : inner;
            mark.corners[i] = vec3_add(centre, point_of(radius * cos(angle), radius * sin(angle)));
        }
        sheet_add(sheet, mark);
    }
}

/* Lines to the faces of the box tell where the cursor is in depth. */
static void draw_guides(const struct layout *layout, vec3 voxel)
{
    for (int axis = 0; axis < 3; axis++) {
        vec3 from = voxel, to = voxel;
        from.at[axis] = fmin(voxel.at[axis], layout->crop.start[axis] - 0.5);
        to.at[axis] = fmax(voxel.at[axis], layout->crop.start[axis] + layout->crop.size[axis] - 0.5);
        marks_add_line(layout->marks, transform_point(&layout->voxel_to_room, from),
                       transform_point(&layout->voxel_to_room, to), ink_faded(INK_CURSOR, axis == 2 ? 0.6 : 0.2), true);
    }
}

static void draw_dragged_box(const struct layout *layout)
{
    struct region box = cursor_box(&layout->desc->scene, layout->cube);
    for (int i = 0; region_voxels(&box) && i < 3 * EDGES_PER_AXIS; i++) {
        struct edge edge = box_edge(layout, &box, i / EDGES_PER_AXIS, i % EDGES_PER_AXIS);
        marks_add_line(layout->marks, edge.ends[0], edge.ends[1], INK_CURSOR, false);
    }
}

void cursor_draw(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    int voxel[3];
    if (!cursor_voxel(scene->cursor, layout->cube, voxel))
        return;
    draw_dragged_box(layout);
    if (scene->overlay == OVERLAY_ON && !layout->desc->subject->atlas && isnan(*scene->cursor_anchor))
        draw_guides(layout, vec3_from(scene->cursor));
    /* A pointer has to be seen, so no gas dims it. */
    struct sheet sheet = layout_facing_sheet(layout, transform_point(&layout->voxel_to_room, vec3_from(scene->cursor)));
    sheet.is_among_gas = false;
    double radius = RING_RADIUS * layout->em, half_width = 0.08 * layout->em;
    draw_ring(&sheet, point_of(0, 0), radius - 2 * half_width, radius + 2 * half_width, (struct ink){.alpha = 0.8F});
    draw_ring(&sheet, point_of(0, 0), radius - half_width, radius + half_width, INK_CURSOR);
}

/* The least and greatest value in each column of the plot; NaN where all of its channels are blank. */
static void bin_profile(const struct profile *profile, int columns, double (*ranges)[2], double whole[2])
{
    int channels = profile->cube->shape[2];
    whole[0] = whole[1] = NAN;
    for (int column = 0; column < columns; column++)
        ranges[column][0] = ranges[column][1] = NAN;
    for (int z = 0; z < channels; z++) {
        double *range = ranges[(int64_t)(profile->cube->depth_reversed ? channels - 1 - z : z) * columns / channels];
        range[0] = fmin(range[0], profile->values[z]);
        range[1] = fmax(range[1], profile->values[z]);
        whole[0] = fmin(whole[0], range[0]);
        whole[1] = fmax(whole[1], range[1]);
    }
}

/* As steps, with velocity or wavelength growing to the right. */
static void plot_profile(const struct sheet *sheet, const struct area *area, const struct profile *profile, int channel)
{
    int channels = profile->cube->shape[2], columns = MIN(channels, PLOT_COLUMNS);
    double ranges[PLOT_COLUMNS][2], whole[2];
    bin_profile(profile, columns, ranges, whole);
    double left = area->centre.x - area->width / 2, bottom = area->centre.y - area->height / 2;
    double scale = whole[1] > whole[0] ? area->height / (whole[1] - whole[0]) : 0, step = area->width / columns;
    if (whole[0] <= 0 && whole[1] >= 0)
        sheet_line(sheet, point_of(left, bottom - whole[0] * scale),
                   point_of(left + area->width, bottom - whole[0] * scale), INK_LINE);
    for (int column = 0; column < columns; column++) {
        const double *range = ranges[column], *before = ranges[MAX(column - 1, 0)];
        if (isnan(range[0]))
            continue;
        double x = left + column * step, top = bottom + (range[1] - whole[0]) * scale;
        sheet_line(sheet, point_of(x, bottom + (fmin(range[0], before[1]) - whole[0]) * scale),
                   point_of(x, bottom + (fmax(range[1], before[1]) - whole[0]) * scale), INK_TITLE);
        sheet_line(sheet, point_of(x, top), point_of(x + step, top), INK_TITLE);
    }
    double x =
        left + area->width * ((profile->cube->depth_reversed ? channels - 1 - channel : channel) + 0.5) / channels;
    sheet_line(sheet, point_of(x, bottom), point_of(x, bottom + area->height), INK_CURSOR);
}

/* Above a cursor that is within reach, where the eyes are already; otherwise over the legend, clear of the gas. */
static struct sheet stand_card(const struct layout *layout, struct area *card)
{
    vec3 cursor = transform_point(&layout->voxel_to_room, vec3_from(layout->desc->scene.cursor));
    card->centre = point_of(0, 5 * layout->em + card->height / 2);
    if (!layout->desc->is_in_headset || vec3_length(vec3_sub(cursor, layout->view.eye.origin)) > REACH_M)
        return panel_sheet(layout, 1, card->width / layout->em);
    vec3 toward = vec3_sub(cursor, layout->view.eye.origin);
    double share = fmin(1, fmax(CARD_NEARNESS, NEAREST_CARD_M / vec3_length(toward)));
    struct sheet sheet = layout_facing_sheet(layout, vec3_add(layout->view.eye.origin, vec3_scale(toward, share)));
    marks_add_line(layout->marks, cursor, transform_point(&sheet.to_room, point_of(0, 5 * layout->em)), INK_CURSOR,
                   false);
    return sheet;
}

/* In a window it is in the top right corner, under the heading. */
static struct sheet place_card(const struct layout *layout, struct area *card)
{
    if (layout->stands)
        return stand_card(layout, card);
    card->centre = point_of(layout->view.width - layout->em - card->width / 2,
                            layout->view.height - layout->em - card->height / 2);
    while (!layout_is_free(layout, card) && card->centre.y > layout->view.height / 2.0)
        card->centre.y -= layout->em;
    layout_take(layout, *card);
    return layout_screen_sheet(layout, CAMERA_FOCUS_M);
}

static void draw_reading(const struct layout *layout, const struct profile *profile, const int voxel[3])
{
    g_auto(GStrv) lines = words_reading(layout->cube, voxel, profile);
    double padding = CARD_PADDING * layout->em, pitch = LINE_PITCH * layout->small;
    double width = CARD_LEAST_WIDTH * layout->em, plot_height = profile ? PLOT_HEIGHT * layout->em : 0;
    for (char **line = lines; *line; line++)
        width = fmax(width, layout->em * ceil(font_width(layout->font, *line, layout->small) / layout->em));
    struct area card =
        area_between(0, 0, width + 2 * padding, g_strv_length(lines) * pitch + plot_height + 2 * padding);
    struct sheet sheet = place_card(layout, &card);
    sheet_fill(&sheet, &card, INK_PLATE);
    double left = card.centre.x - width / 2, top = card.centre.y + card.height / 2 - padding;
    for (char **line = lines; *line; line++, top -= pitch) {
        struct area text = sheet_text_area(&sheet, *line, layout->small, point_of(left, top - 0.9 * layout->small));
        sheet_text(&sheet, *line, layout->small, &text, line == lines ? INK_TITLE : INK_TEXT);
    }
    struct area plot = area_between(left, top - plot_height, left + width, top - padding / 2);
    if (profile)
        plot_profile(&sheet, &plot, profile, voxel[2]);
}

void cursor_draw_card(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    const struct profile *profile = layout->desc->profile;
    int voxel[3];
    if (scene->overlay != OVERLAY_ON || layout->detail < DETAIL_FULL || layout->desc->subject->atlas ||
        !isnan(*scene->cursor_anchor) || !cursor_voxel(scene->cursor, layout->cube, voxel))
        return;
    if (profile && (profile->cube != layout->cube || !profile->values))
        profile = NULL;
    /* Behind a moving cursor, the card keeps to the pixel that has been read, so that it never mixes two. */
    if (profile) {
        voxel[0] = profile->x;
        voxel[1] = profile->y;
    }
    draw_reading(layout, profile, voxel);
}

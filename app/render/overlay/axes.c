#include "render/overlay/axes.h"

#include "render/overlay/box.h"
#include "render/overlay/words.h"

enum { MOST_NUMERALS = 48 };

/* In ems of the numerals. */
static const double TICK_LENGTH = 0.45, NUMERAL_GAP = 0.85, NAME_GAP = 0.55, LEAST_SPACING = 3.6, SHORTEST_EDGE = 2;
/* Nearer text is hard to fuse. */
static const double NEAREST_TEXT_M = 0.4;

/* An edge as the viewer sees it. */
struct axis {
    struct edge edge;
    const struct ruler *ruler;
    vec3 shown[2];       /* the ends, in the room, of the part that is in the picture */
    double length;       /* of that part, in pixels */
    double shown_share;  /* of the whole edge */
    vec3 along, outward; /* directions in the picture */
    double reach;        /* how far outward the numerals go */
    int numerals;
};

struct label {
    struct numeral numeral;
    vec3 point;
    struct area area, footprint;
};

static vec3 between(const vec3 ends[2], double place)
{
    return vec3_between(ends[0], ends[1], place);
}

static vec3 pixel_of(const struct layout *layout, vec3 point)
{
    return lens_project(&layout->lens, point).pixel;
}

static bool see_edge(const struct layout *layout, int direction, int index, struct axis *axis)
{
    struct edge edge = box_edge(layout, &layout->crop, direction, index);
    *axis = (struct axis){.edge = edge, .shown = {edge.ends[0], edge.ends[1]}};
    axis->ruler = direction == 2 ? &layout->rulers->depth : &layout->rulers->sky[direction][edge.sides[1 - direction]];
    if (!lens_clip(&layout->lens, axis->shown, 0))
        return false;
    vec3 start = pixel_of(layout, axis->shown[0]), span = vec3_sub(pixel_of(layout, axis->shown[1]), start);
    axis->length = vec3_length(span);
    if (axis->length < SHORTEST_EDGE * layout->small || !(ruler_span(axis->ruler) > 0))
        return false;
    axis->shown_share =
        vec3_length(vec3_sub(axis->shown[1], axis->shown[0])) / vec3_length(vec3_sub(edge.ends[1], edge.ends[0]));
    axis->along = vec3_scale(span, 1 / axis->length);
    axis->outward = point_of(axis->along.y, -axis->along.x);
    /* A small step toward the opposite edge shows on which side the box lies, even if that edge is behind the eye. */
    vec3 inward = vec3_sub(box_edge(layout, &layout->crop, direction, 3 - index).ends[0], edge.ends[0]);
    vec3 inside = pixel_of(layout, vec3_add(axis->shown[0], vec3_scale(vec3_normalize(inward), 1e-3)));
    if (vec3_dot(vec3_sub(inside, start), axis->outward) > 0)
        axis->outward = vec3_scale(axis->outward, -1);
    return true;
}

static bool is_far_enough(const struct layout *layout, vec3 point)
{
    return lens_project(&layout->lens, point).depth_m >= NEAREST_TEXT_M;
}

/* A numeral is centred under a level edge, and turns its end to the tick as the edge steepens. */
static struct label label_of(const struct layout *layout, const struct axis *axis, struct tick tick, double step)
{
    struct label label = {.numeral = notation_format(axis->ruler->notation, tick.value, step),
                          .point = between(axis->edge.ends, tick.place)};
    struct sheet sheet = layout_sheet(layout, label.point);
    label.area = sheet_text_area(&sheet, label.numeral.text, layout->small, point_of(0, 0));
    double lean = copysign(CLAMP((fabs(axis->outward.x) - 0.2) / 0.4, 0, 1), axis->outward.x);
    vec3 shift = point_of(lean * label.area.width / 2, 0);
    double out = NUMERAL_GAP * layout->small + area_reach(&label.area, axis->outward) - vec3_dot(shift, axis->outward);
    label.area.centre = vec3_add(pixel_of(layout, label.point), vec3_add(shift, vec3_scale(axis->outward, out)));
    label.footprint = layout_footprint(layout, label.area, label.point);
    return label;
}

/* The share of an edge along which numerals would have room. */
static double room_beside(const struct layout *layout, const struct axis *axis)
{
    double step = notation_step(axis->ruler->notation, ruler_span(axis->ruler) / 8), room = 0;
    struct ticks ticks;
    ruler_ticks(axis->ruler, step, &ticks);
    for (const struct tick *tick = ticks.at; tick < ticks.at + ticks.count; tick++) {
        if (!is_far_enough(layout, between(axis->edge.ends, tick->place)))
            continue;
        struct label label = label_of(layout, axis, *tick, step);
        room += layout_is_free(layout, &label.footprint) ? 1.0 / ticks.count : 0;
    }
    return room;
}

/* Best is an edge on the silhouette, with room outside it, that is below the box or to its left. */
static bool choose_edge(const struct layout *layout, int direction, struct axis *best)
{
    double best_merit = -INFINITY;
    for (int index = 0; index < EDGES_PER_AXIS; index++) {
        struct axis axis;
        if (!see_edge(layout, direction, index, &axis))
            continue;
        double merit =
            4 * (axis.edge.faces_shown == 1) + 6 * room_beside(layout, &axis) - axis.outward.y - 0.5 * axis.outward.x;
        if (merit > best_merit + 1e-6) {
            *best = axis;
            best_merit = merit;
        }
    }
    return isfinite(best_merit);
}

/* The labels at this step that have room. Returns how many, and whether any was lost to its neighbour. */
static int find_labels(const struct layout *layout, const struct axis *axis, double step,
                       struct label labels[MOST_NUMERALS], bool *is_crowded)
{
    struct ticks ticks;
    ruler_ticks(axis->ruler, step, &ticks);
    int count = 0;
    *is_crowded = false;
    for (int i = 0; i < ticks.count && count < MOST_NUMERALS; i++) {
        if (!is_far_enough(layout, between(axis->edge.ends, ticks.at[i].place)))
            continue;
        labels[count] = label_of(layout, axis, ticks.at[i], step);
        if (!layout_is_free(layout, &labels[count].footprint))
            continue;
        if (count && areas_overlap(&labels[count].footprint, &labels[count - 1].footprint))
            *is_crowded = true;
        else
            count++;
    }
    return count;
}

/* The finest step whose numerals are well apart, unless that leaves fewer than the two that make a scale. */
static double choose_step(const struct layout *layout, const struct axis *axis)
{
    enum notation notation = axis->ruler->notation;
    double most = CLAMP(axis->length / (LEAST_SPACING * layout->small), 3, 7) / axis->shown_share;
    double step = notation_step(notation, ruler_span(axis->ruler) / fmin(most, MOST_NUMERALS));
    struct label labels[MOST_NUMERALS];
    bool is_crowded;
    for (int i = 0; find_labels(layout, axis, step, labels, &is_crowded) < 2 && !is_crowded && i < 2; i++)
        step = notation_step(notation, step / 2.6);
    while (is_crowded) {
        double coarser = notation_step(notation, step * 1.01);
        if (find_labels(layout, axis, coarser, labels, &is_crowded) < 2)
            break;
        step = coarser;
    }
    return step;
}

static void draw_ticks(const struct layout *layout, const struct axis *axis, double step)
{
    double minor_step = notation_minor_step(axis->ruler->notation, step);
    struct ticks ticks;
    ruler_ticks(axis->ruler, minor_step, &ticks);
    bool shows_minor = axis->length > 0.6 * layout->small * ticks.count * axis->shown_share;
    for (int i = 0; i < ticks.count; i++) {
        bool is_major = fabs(remainder(ticks.at[i].value, step)) < minor_step / 2;
        vec3 point = between(axis->edge.ends, ticks.at[i].place), pixel = pixel_of(layout, point);
        if (!is_far_enough(layout, point) || !(is_major || shows_minor))
            continue;
        struct sheet sheet = layout_sheet(layout, point);
        double length = TICK_LENGTH * layout->small * (is_major ? 1 : 0.5);
        sheet_line(&sheet, pixel, vec3_add(pixel, vec3_scale(axis->outward, length)),
                   ink_faded(INK_LINE, is_major ? 1.8 : 0.8));
    }
}

static void draw_numerals(const struct layout *layout, struct axis *axis)
{
    double step = choose_step(layout, axis);
    struct label labels[MOST_NUMERALS];
    bool is_crowded;
    axis->numerals = find_labels(layout, axis, step, labels, &is_crowded);
    if (axis->numerals)
        draw_ticks(layout, axis, step);
    for (const struct label *label = labels; label < labels + axis->numerals; label++) {
        struct sheet sheet = layout_sheet(layout, label->point);
        sheet_text(&sheet, label->numeral.text, layout->small, &label->area, INK_TEXT);
        layout_take(layout, label->footprint);
        axis->reach = fmax(axis->reach, NUMERAL_GAP * layout->small + 2 * area_reach(&label->area, axis->outward));
    }
}

/* Along the edge, beyond the numerals: in the middle if there is room. */
static bool draw_name(const struct layout *layout, const struct axis *axis, const char *name)
{
    static const double places[] = {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8};
    vec3 pixels[2] = {pixel_of(layout, axis->shown[0]), pixel_of(layout, axis->shown[1])};
    vec3 point = between(axis->shown, 0.5);
    if (!is_far_enough(layout, point))
        return false;
    struct sheet sheet = layout_sheet(layout, point);
    struct area area = sheet_text_area(&sheet, name, layout->small, point_of(0, 0));
    /* Text reads to the right, or upward where the edge is nearly upright. A mere unit stays level. */
    if (area.width > 3 * layout->small)
        area.along = vec3_scale(axis->along, axis->along.x + 0.2 * axis->along.y < 0 ? -1 : 1);
    if (area.width > axis->length + 4 * layout->small)
        return false;
    /* Clear of numerals that stand at another depth, in either eye. */
    struct area spread = layout_footprint(layout, area, point);
    vec3 offset =
        vec3_scale(axis->outward, axis->reach + NAME_GAP * layout->small + area_reach(&spread, axis->outward));
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(places); i++) {
        area.centre = vec3_add(between(pixels, places[i / 2]),
                               vec3_add(offset, vec3_scale(axis->outward, (double)(i % 2) * 0.6 * layout->small)));
        struct area footprint = layout_footprint(layout, area, point);
        if (layout_is_free(layout, &footprint)) {
            sheet_text(&sheet, name, layout->small, &area, INK_QUIET);
            layout_take(layout, footprint);
            return true;
        }
    }
    return false;
}

void axes_draw(const struct layout *layout)
{
    if (layout->detail < DETAIL_BRIEF || !region_voxels(&layout->crop))
        return;
    struct axis axes[3] = {0};
    for (int direction = 0; direction < 3; direction++)
        if (choose_edge(layout, direction, &axes[direction]))
            draw_numerals(layout, &axes[direction]);
    for (const struct axis *axis = axes; axis < axes + 3; axis++) {
        if (!axis->numerals)
            continue;
        g_autofree char *name = words_axis(&axis->ruler->axis), *brief = words_axis_briefly(&axis->ruler->axis);
        if (layout->detail < DETAIL_FULL || !draw_name(layout, axis, name))
            draw_name(layout, axis, brief);
    }
}

#include "render/overlay/markers.h"

#include "render/overlay/box.h"

#include <inttypes.h>

enum { MOST_MARKERS = 20000, MOST_LABELS = 60, MOST_LABEL_TRIES = 300, MOST_SIGHT_LINES = 100, LONGEST_NAME = 16 };

/* In ems. */
static const double LARGEST_RADIUS = 0.62, SMALLEST_RADIUS = 0.14, IN_HAND_RADIUS = 1.25, LABEL_GAP = 0.3;
/* A marker's share of the mean distance between sources, and how far its patch reaches beyond its radius. */
static const double CROWDED_SHARE = 0.2, PATCH_REACH = 1.6;
static const double NEAREST_M = 0.15, FADED_M = 0.2, FAINTEST = 0.15;

struct marker {
    int row;
    vec3 point; /* in the room */
    vec3 pixel; /* NaN if it is behind the viewer */
    double radius;
};

/* How many markers lie in each square of the picture. */
struct crowd {
    int columns, rows;
    double side;
    uint8_t *counts;
};

struct ink marker_ink(enum verdict verdict)
{
    static const struct ink inks[VERDICT_COUNT] = {
        [VERDICT_NONE] = {0.66F, 0.73F, 0.85F, 1},
        [VERDICT_REAL] = {0.30F, 0.92F, 0.62F, 1},
        [VERDICT_ARTEFACT] = {1, 0.40F, 0.38F, 1},
        [VERDICT_EDIT] = {1, 0.82F, 0.25F, 1},
    };
    return inks[verdict];
}

void marker_add(const struct sheet *sheet, enum verdict verdict, vec3 centre, double radius, double opacity)
{
    static const enum paint paints[VERDICT_COUNT] = {[VERDICT_NONE] = PAINT_RING,
                                                     [VERDICT_REAL] = PAINT_SQUARE,
                                                     [VERDICT_ARTEFACT] = PAINT_CROSS,
                                                     [VERDICT_EDIT] = PAINT_DIAMOND};
    struct ink ink = ink_faded(marker_ink(verdict), opacity);
    float far = (float)PATCH_REACH;
    struct mark mark = {.paint = paints[verdict], .inks = {ink, ink, ink, ink}, .texture = {-far, -far, far, far}};
    for (int i = 0; i < 4; i++)
        mark.corners[i] =
            vec3_add(centre, vec3_scale(point_of(i == 1 || i == 2 ? 1 : -1, i < 2 ? -1 : 1), radius * far));
    sheet_add(sheet, mark);
}

/* A source with no place in the spectrum is marked on the near face. */
static vec3 voxel_of(const struct layout *layout, const struct catalogue_row *row)
{
    double near = layout->crop.start[2] + (layout->cube->depth_reversed ? layout->crop.size[2] - 0.5 : -0.5);
    return vec3_of(row->voxel[0], row->voxel[1], isnan(row->voxel[2]) ? near : row->voxel[2]);
}

static bool is_in_crop(const struct layout *layout, const struct catalogue_row *row)
{
    for (int axis = 0; axis < 3; axis++) {
        double from_start = row->voxel[axis] - layout->crop.start[axis] + 0.5;
        if (from_start < 0 || from_start > layout->crop.size[axis])
            return false;
    }
    return !row->is_outside;
}

/* Past the limit, an even sample of them. */
static GArray *list_rows(const struct layout *layout, const struct tally *tally, int in_hand)
{
    GArray *rows = g_array_sized_new(false, false, sizeof(int), (guint)tally->catalogue->count);
    guint count = 0;
    for (int row = 0; row < tally->catalogue->count; row++)
        if (row != in_hand && tally->rows[row].is_listed && !tally->rows[row].is_passed &&
            is_in_crop(layout, &tally->catalogue->rows[row]))
            g_array_index(rows, int, count++) = row;
    for (guint i = 0; count > MOST_MARKERS && i < MOST_MARKERS; i++)
        g_array_index(rows, int, i) = g_array_index(rows, int, (uint64_t)i *count / MOST_MARKERS);
    return g_array_set_size(rows, MIN(count, MOST_MARKERS));
}

static double width_m(const struct layout *layout, const struct region *region)
{
    double widest = 0;
    for (int axis = 0; axis < 3; axis++)
        widest = fmax(widest, vec3_length(layout->voxel_to_room.axis[axis]) * region->size[axis]);
    return widest;
}

static struct marker locate(const struct layout *layout, int row)
{
    vec3 point = transform_point(&layout->voxel_to_room, voxel_of(layout, &layout->desc->tally->catalogue->rows[row]));
    struct spot spot = lens_project(&layout->lens, point);
    return (struct marker){row, point, spot.w > 0 && spot.depth_m > NEAREST_M ? spot.pixel : point_of(NAN, NAN), 0};
}

/* Markers show through gas, or a source would hide its own. */
static struct sheet sheet_at(const struct layout *layout, vec3 point)
{
    struct sheet sheet = layout_facing_sheet(layout, point);
    sheet.is_among_gas = false;
    return sheet;
}

/* They fade before they come too near to be fused. */
static double opacity_at(const struct layout *layout, vec3 point)
{
    double distance_m = vec3_length(vec3_sub(point, layout->view.eye.origin));
    return layout->lens.is_parallel ? 1 : CLAMP((distance_m - NEAREST_M) / FADED_M, 0, 1);
}

static void draw_sight_line(const struct layout *layout, const struct marker *marker, enum verdict verdict)
{
    double channels = layout->cube->depth_reversed ? -layout->crop.size[2] : layout->crop.size[2];
    marks_add_line(layout->marks, marker->point,
                   vec3_add(marker->point, vec3_scale(layout->voxel_to_room.axis[2], channels)),
                   ink_faded(marker_ink(verdict), 0.2), true);
}

/* Markers shrink where sources crowd, and those with no verdict then fade, so that the gas still shows. */
static struct marker draw_marker(const struct layout *layout, int row, double spacing_m, bool has_sight_line)
{
    const struct tally *tally = layout->desc->tally;
    struct marker marker = locate(layout, row);
    double opacity = opacity_at(layout, marker.point);
    if (opacity == 0)
        return (struct marker){.row = row, .pixel = point_of(NAN, NAN)};
    struct sheet sheet = sheet_at(layout, marker.point);
    double fitting = CROWDED_SHARE * spacing_m / vec3_length(sheet.to_room.axis[0]);
    marker.radius = CLAMP(fitting, SMALLEST_RADIUS * layout->em, LARGEST_RADIUS * layout->em);
    enum verdict verdict = tally->rows[row].verdict;
    double room = fitting / (2 * SMALLEST_RADIUS * layout->em);
    marker_add(&sheet, verdict, point_of(0, 0), marker.radius,
               opacity * (verdict == VERDICT_NONE ? CLAMP(room * room, FAINTEST, 1) : 1));
    if (has_sight_line && isnan(tally->catalogue->rows[row].voxel[2]))
        draw_sight_line(layout, &marker, verdict);
    return marker;
}

static void draw_corners(const struct layout *layout, const struct region *bounds, struct ink ink)
{
    double arm_m = 0.14 * width_m(layout, bounds);
    for (int i = 0; i < 3 * EDGES_PER_AXIS; i++) {
        struct edge edge = box_edge(layout, bounds, i / EDGES_PER_AXIS, i % EDGES_PER_AXIS);
        vec3 span = vec3_sub(edge.ends[1], edge.ends[0]), arm = vec3_scale(span, fmin(0.3, arm_m / vec3_length(span)));
        marks_add_line(layout->marks, edge.ends[0], vec3_add(edge.ends[0], arm), ink, true);
        marks_add_line(layout->marks, edge.ends[1], vec3_sub(edge.ends[1], arm), ink, true);
    }
}

/* From afar it has a large marker in a second ring. In a crop, the corners of its bounds leave the gas in view. */
static struct marker draw_in_hand(const struct layout *layout, int row)
{
    const struct catalogue_row *source = &layout->desc->tally->catalogue->rows[row];
    enum verdict verdict = layout->desc->tally->rows[row].verdict;
    struct marker marker = locate(layout, row);
    struct sheet sheet = sheet_at(layout, marker.point);
    const struct card *card = layout->desc->card;
    bool is_measured = card && card->measures && card->cube == layout->cube && card_row(card)->id == source->id;
    const struct region *bounds = is_measured ? &card->measures->bounds : &source->bounds;
    double pixels =
        is_measured || source->has_bounds ? width_m(layout, bounds) / vec3_length(sheet.to_room.axis[0]) : 0;
    double opacity = opacity_at(layout, marker.point);
    marker.radius = IN_HAND_RADIUS * layout->em;
    struct region whole = cube_region(layout->cube);
    bool is_large = pixels > 5 * marker.radius;
    if (is_large)
        draw_corners(layout, bounds, verdict == VERDICT_NONE ? INK_TITLE : marker_ink(verdict));
    if (is_large && region_voxels(&layout->crop) < region_voxels(&whole)) {
        marker.pixel = point_of(NAN, NAN);
    } else if (opacity > 0) {
        marker_add(&sheet, verdict, point_of(0, 0), LARGEST_RADIUS * layout->em, opacity);
        marker_add(&sheet, VERDICT_NONE, point_of(0, 0), marker.radius, opacity);
        struct ink *inks = g_array_index(layout->marks, struct mark, layout->marks->len - 1).inks;
        inks[0] = inks[1] = inks[2] = inks[3] = (struct ink){1, 1, 1, (float)opacity};
    }
    return marker;
}

static uint8_t *crowd_at(const struct crowd *crowd, double x, double y)
{
    x /= crowd->side;
    y /= crowd->side;
    return x >= 0 && y >= 0 && x < crowd->columns && y < crowd->rows ? &crowd->counts[(int)y * crowd->columns + (int)x]
                                                                     : NULL;
}

static struct crowd count_crowd(const struct layout *layout, const struct marker *markers, guint count)
{
    struct crowd crowd = {.side = layout->em / 2.0};
    crowd.columns = (int)ceil(layout->view.width / crowd.side);
    crowd.rows = (int)ceil(layout->view.height / crowd.side);
    crowd.counts = g_malloc0((size_t)crowd.columns * (size_t)crowd.rows);
    for (const struct marker *marker = markers; marker < markers + count; marker++) {
        uint8_t *cell = crowd_at(&crowd, marker->pixel.x, marker->pixel.y);
        if (cell && *cell < UINT8_MAX)
            ++*cell;
    }
    return crowd;
}

/* Whether a label of that width, beside its marker, would touch another marker or could be taken for its label. */
static bool is_crowded(const struct crowd *crowd, const struct marker *marker, double width, int side)
{
    int others = -1, across = (int)ceil((width + 2 * marker->radius) / crowd->side) + 1;
    int up = (int)ceil(marker->radius / crowd->side + 0.5);
    for (int x = 0; x <= across && others <= 0; x++)
        for (int y = -up; y <= up; y++) {
            const uint8_t *cell =
                crowd_at(crowd, marker->pixel.x + side * x * crowd->side, marker->pixel.y + y * crowd->side);
            others += cell ? *cell : 0;
        }
    return others != 0;
}

/* A name that only spells out the position says less than the id does. */
static char *label_of(const struct layout *layout, const struct catalogue_row *row)
{
    if (!*row->name || g_utf8_strlen(row->name, 4 * LONGEST_NAME + 4) > LONGEST_NAME)
        return g_strdup_printf("%" PRId64, row->id);
    return font_line(layout->font, row->name, layout->small, INFINITY);
}

/* To the right of its marker, or else to the left. With no crowd, it may cover other markers. */
static bool draw_label(const struct layout *layout, const struct marker *marker, const struct crowd *crowd)
{
    const struct tally *tally = layout->desc->tally;
    g_autofree char *text = label_of(layout, &tally->catalogue->rows[marker->row]);
    struct sheet sheet = sheet_at(layout, marker->point);
    /* Type is sharpest with its baseline between two rows of pixels. */
    if (!layout->stands)
        sheet.to_room.origin = transform_point(&sheet.to_room, point_of(0, round(marker->pixel.y) - marker->pixel.y));
    struct area area = sheet_text_area(&sheet, text, layout->small, point_of(0, 0));
    for (int side = 1; side >= -1; side -= 2) {
        area.centre = point_of(side * (1.15 * marker->radius + LABEL_GAP * layout->em + area.width / 2), 0);
        struct area footprint = area;
        footprint.centre = vec3_add(marker->pixel, area.centre);
        footprint = layout_footprint(layout, footprint, marker->point);
        if ((crowd && is_crowded(crowd, marker, area.width, side)) || !layout_is_free(layout, &footprint))
            continue;
        guint first = layout->marks->len;
        struct area plate = {area.centre, area.along, area.width + 0.3 * layout->small, 1.1 * layout->small};
        sheet_fill(&sheet, &plate, (struct ink){.alpha = 0.97F});
        sheet_plain_text(&sheet, text, layout->small, &area,
                         crowd ? marker_ink(tally->rows[marker->row].verdict) : INK_TITLE);
        marks_fade(layout->marks, first, opacity_at(layout, marker->point));
        layout_take(layout, footprint);
        return true;
    }
    return false;
}

/* In the catalogue's order, so that labels do not change places as the cube turns. */
static void draw_labels(const struct layout *layout, const struct marker *markers, guint count)
{
    struct crowd crowd = count_crowd(layout, markers, count);
    int drawn = 0, tried = 0;
    for (const struct marker *marker = markers; marker < markers + count; marker++) {
        if (drawn == MOST_LABELS || tried == MOST_LABEL_TRIES)
            break;
        if (!crowd_at(&crowd, marker->pixel.x, marker->pixel.y) ||
            (is_crowded(&crowd, marker, 0, 1) && is_crowded(&crowd, marker, 0, -1)))
            continue;
        drawn += draw_label(layout, marker, &crowd);
        tried++;
    }
    g_free(crowd.counts);
}

void markers_draw(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    const struct tally *tally = layout->desc->tally;
    if (!tally || scene->markers == MARKERS_OFF || layout->desc->subject->atlas)
        return;
    int in_hand = card_row_of_scene(scene, tally->catalogue);
    g_autoptr(GArray) rows = list_rows(layout, tally, in_hand);
    struct marker *markers = g_new(struct marker, rows->len + 1);
    double spacing_m = width_m(layout, &layout->crop) / sqrt(rows->len + 1);
    for (guint i = 0; i < rows->len; i++)
        markers[i] = draw_marker(layout, g_array_index(rows, int, i), spacing_m, rows->len <= MOST_SIGHT_LINES);
    bool has_labels = scene->markers == MARKERS_LABELS && layout->detail >= DETAIL_BRIEF;
    if (in_hand >= 0 && is_in_crop(layout, &tally->catalogue->rows[in_hand])) {
        struct marker marker = draw_in_hand(layout, in_hand);
        if (has_labels && !isnan(marker.pixel.x)) {
            draw_label(layout, &marker, NULL);
            layout_take(layout, (struct area){marker.pixel, point_of(1, 0), 2 * marker.radius, 2 * marker.radius});
        }
    }
    if (has_labels)
        draw_labels(layout, markers, rows->len);
    g_free(markers);
}

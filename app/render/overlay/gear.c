#include "render/overlay/gear.h"

#include "render/overlay/cursor.h"
#include "scene/cursor.h"

enum { TUBE_SIDES = 10 };

static const struct ink INK_BODY = {0.52F, 0.55F, 0.62F, 1}, INK_KNOB = {0.16F, 0.17F, 0.21F, 1};
/* The wearer is shown the way to a cursor that is farther from the line of sight than this. */
static const double BECKON_DEG = 28;

/* A section across a tube that runs along z, in metres. */
struct ring {
    double y, z, radius;
};

static vec3 ring_point(const struct transform *frame, struct ring ring, int side)
{
    double angle = 2 * M_PI * (side + 0.5) / TUBE_SIDES;
    return transform_point(frame, vec3_of(ring.radius * cos(angle), ring.y + ring.radius * sin(angle), ring.z));
}

/* Lit from above and from the head. */
static void add_facet(const struct layout *layout, struct mark facet, struct ink ink)
{
    const vec3 *at = facet.corners;
    vec3 normal = vec3_normalize(vec3_cross(vec3_sub(at[2], at[0]), vec3_sub(at[3], at[1])));
    double facing = vec3_dot(normal, vec3_normalize(vec3_sub(layout->desc->gear->head.origin, at[0])));
    float light = (float)(0.5 + 0.3 * fabs(facing) + 0.2 * (facing < 0 ? -normal.y : normal.y));
    for (int i = 0; i < 4; i++)
        facet.inks[i] = (struct ink){ink.red * light, ink.green * light, ink.blue * light, 1};
    g_array_append_val(layout->marks, facet);
}

static void add_tube(const struct layout *layout, const struct transform *frame, const struct ring *rings, int count,
                     struct ink ink)
{
    for (int i = 0; i + 1 < count; i++)
        for (int side = 0; side < TUBE_SIDES; side++)
            add_facet(
                layout,
                (struct mark){.paint = PAINT_FLAT,
                              .is_among_gas = true,
                              .corners = {ring_point(frame, rings[i], side), ring_point(frame, rings[i], side + 1),
                                          ring_point(frame, rings[i + 1], side + 1),
                                          ring_point(frame, rings[i + 1], side)}},
                ink);
}

/* Something that stands up from the controller, `back_m` behind its tip. */
static void add_knob(const struct layout *layout, const struct transform *aim, double back_m, double radius_m,
                     double height_m)
{
    struct transform frame = transform_compose(*aim, transform_rotation(0, -M_PI / 2));
    const struct ring rings[] = {{-back_m, 0, radius_m}, {-back_m, height_m, radius_m}, {-back_m, height_m, 0}};
    add_tube(layout, &frame, rings, G_N_ELEMENTS(rings), INK_KNOB);
}

static void draw_controller(const struct layout *layout, const struct gear_hand *hand)
{
    static const struct ring body[] = {{0, 0, 0},
                                       {0, 0, 0.012},
                                       {0, 0.014, 0.021},
                                       {-0.002, 0.052, 0.023},
                                       {-0.018, 0.08, 0.017},
                                       {-0.048, 0.135, 0.016},
                                       {-0.053, 0.144, 0}};
    const struct ring tip[] = {{0, hand->has_tip ? -GEAR_TIP_M : -0.012, 0}, {0, 0, hand->has_tip ? 0.007 : 0.011}};
    const struct ring beam[] = {
        {0, -hand->beam_m, 0}, {0, 0.004 - hand->beam_m, 0.003}, {0, 0.008 - hand->beam_m, 0.0008}, {0, 0, 0.0008}};
    add_tube(layout, &hand->aim, body, G_N_ELEMENTS(body), INK_BODY);
    add_knob(layout, &hand->aim, 0.024, 0.007, 0.031);
    add_knob(layout, &hand->aim, 0.044, 0.005, 0.024);
    add_tube(layout, &hand->aim, tip, G_N_ELEMENTS(tip),
             hand->is_working ? INK_MODEL
             : hand->has_tip  ? INK_CURSOR
                              : INK_SLICE);
    if (hand->beam_m > 0)
        add_tube(layout, &hand->aim, beam, G_N_ELEMENTS(beam), INK_SLICE);
}

/* On a plate beside the controller, on the side away from the other hand. */
static void draw_hints(const struct layout *layout, const struct gear_hand *hand, double side)
{
    struct sheet sheet = layout_facing_sheet(layout, transform_point(&hand->aim, vec3_of(0, 0, 0.03)));
    int size = layout->small;
    double controls = 0, actions = 0, pitch = 1.4 * size, gap = 0.7 * size;
    for (const struct gear_hint *hint = hand->hints; hint < hand->hints + hand->hint_count; hint++) {
        controls = fmax(controls, font_width(layout->font, hint->control, size));
        actions = fmax(actions, font_width(layout->font, hint->action, size));
    }
    struct area plate = area_between(0, 0, controls + actions + 3 * gap, hand->hint_count * pitch + gap);
    double clearance = 0.045 / vec3_length(sheet.to_room.axis[0]);
    plate.centre = point_of(side * (clearance + plate.width / 2), 0);
    sheet_fill(&sheet, &plate, INK_PLATE);
    vec3 start = point_of(plate.centre.x - plate.width / 2 + gap, plate.height / 2 - pitch);
    for (const struct gear_hint *hint = hand->hints; hint < hand->hints + hand->hint_count; hint++, start.y -= pitch) {
        struct area control = sheet_text_area(&sheet, hint->control, size, start);
        struct area action = sheet_text_area(&sheet, hint->action, size, point_of(start.x + controls + gap, start.y));
        sheet_text(&sheet, hint->control, size, &control, INK_SLICE);
        sheet_text(&sheet, hint->action, size, &action, INK_TITLE);
    }
}

static void draw_panel(const struct layout *layout, const struct gear *gear)
{
    double pixel_m = PANEL_SIDE_M / PANEL_PIXELS;
    struct transform from_pixels =
        transform_scaling(vec3_of(pixel_m, pixel_m, 1), vec3_of(-PANEL_SIDE_M / 2, -PANEL_SIDE_M / 2, 0));
    gear_draw_face(&(struct sheet){layout->marks, layout->font, transform_compose(gear->panel, from_pixels), true},
                   &gear->face);
}

/* An arrowhead a little off the line of sight, on the cursor's side. */
static void beckon(const struct layout *layout, const struct transform *head)
{
    struct transform to_head = transform_compose(transform_invert(*head), layout->voxel_to_room);
    vec3 seen = transform_point(&to_head, vec3_from(layout->desc->scene.cursor));
    if (!(atan2(hypot(seen.x, seen.y), -seen.z) > radians(BECKON_DEG)))
        return;
    struct sheet sheet = {layout->marks, layout->font,
                          transform_compose(*head, transform_rotation(2, atan2(seen.y, seen.x))), false};
    for (int side = -1; side <= 1; side += 2)
        sheet_add(&sheet, (struct mark){.paint = PAINT_FLAT,
                                        .corners = {vec3_of(0.24, 0, -0.8), vec3_of(0.22, 0, -0.8),
                                                    vec3_of(0.19, side * 0.03, -0.8), vec3_of(0.21, side * 0.03, -0.8)},
                                        .inks = {INK_CURSOR, INK_CURSOR, INK_CURSOR, INK_CURSOR}});
}

void gear_draw(const struct layout *layout)
{
    const struct gear *gear = layout->desc->gear;
    if (!gear)
        return;
    if (gear->has_panel)
        draw_panel(layout, gear);
    for (int i = 0; i < 2; i++) {
        if (gear->hands[i].is_shown)
            draw_controller(layout, &gear->hands[i]);
        if (gear->hands[i].is_shown && gear->hands[i].hint_count)
            draw_hints(layout, &gear->hands[i], i ? 1 : -1);
    }
    if (gear->beckons && layout->desc->scene.overlay != OVERLAY_OFF)
        beckon(layout, &gear->head);
}

#include "render/overlay/brush.h"

#include "render/overlay/gear.h"
#include "scene/cursor.h"

enum { RING_SIDES = 40 };

static const struct ink INK_PAINT = {0.45F, 1, 0.55F, 1}, INK_ERASE = {1, 0.45F, 0.4F, 1};

/* The brush is round in voxels, so it stretches with the cube. */
static void draw_ring(const struct layout *layout, vec3 centre, int axis, double radius, struct ink ink)
{
    vec3 last = {0};
    for (int side = 0; side <= RING_SIDES; side++) {
        vec3 point = centre;
        point.at[(axis + 1) % 3] += radius * cos(2 * M_PI * side / RING_SIDES);
        point.at[(axis + 2) % 3] += radius * sin(2 * M_PI * side / RING_SIDES);
        point = transform_point(&layout->voxel_to_room, point);
        if (side > 0)
            marks_add_line(layout->marks, last, point, ink, false);
        last = point;
    }
}

static void draw_tip(const struct layout *layout, vec3 centre)
{
    const struct scene *scene = &layout->desc->scene;
    bool grows = scene->hands_tool == HAND_TOOL_GROW;
    struct ink ink = grows ? INK_MODEL : scene->hands_tool == HAND_TOOL_PAINT ? INK_PAINT : INK_ERASE;
    for (int axis = !grows && scene_brush_is_flat(scene) ? 2 : 0; axis < 3; axis++)
        draw_ring(layout, centre, axis, (grows ? BRUSH_SEED_REACH : scene->brush_radius) + 0.5, ink);
}

void brush_draw(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    const struct gear *gear = layout->desc->gear;
    if (!hand_tool_edits(scene->hands_tool) || layout->desc->subject->atlas)
        return;
    struct transform room_to_voxel = transform_invert(layout->voxel_to_room);
    for (int i = 0; gear && i < 2; i++)
        if (gear->hands[i].is_shown && gear->hands[i].has_tip)
            draw_tip(layout,
                     transform_point(&room_to_voxel, transform_point(&gear->hands[i].aim, vec3_of(0, 0, -GEAR_TIP_M))));
    if (scene->overlay != OVERLAY_OFF && cursor_voxel(scene->cursor, layout->cube, (int[3]){0}))
        draw_tip(layout, vec3_from(scene->cursor));
}

#include "control/hands/tools.h"

#include "render/overlay/gear.h"
#include "scene/placing.h"

/* Pulling this far makes the spectral axis twice as long. */
static const double DOUBLING_M = 0.2, LEAST_DEPTH = 0.02, MOST_DEPTH = 20;
/* A plane this near to a channel map or to an upright cut becomes one. */
static const double SNAP_DEG = 12;
static const double FAINT_TICK = 0.15, FIRM_TICK = 0.7;

static vec3 tip_of(const struct transform *aim)
{
    return transform_point(aim, vec3_of(0, 0, -GEAR_TIP_M));
}

static vec3 voxel_at_tip(const struct stroke *stroke)
{
    struct transform room_to_voxel = transform_invert(
        transform_compose(placing_of(&stroke->scene->camera), look_voxel_to_scene(&stroke->scene->look, stroke->cube)));
    return transform_point(&room_to_voxel, tip_of(&stroke->aim));
}

/* The hand feels each channel go by. */
static void move_cursor(struct stroke *stroke)
{
    struct region whole = cube_region(stroke->cube);
    double *cursor = stroke->scene->cursor, channel = round(cursor[2]);
    cursor_put(cursor, voxel_at_tip(stroke), &whole);
    stroke->tick = round(cursor[2]) != channel ? FAINT_TICK : 0;
}

static void begin_crop(struct stroke *stroke)
{
    struct region whole = cube_region(stroke->cube);
    cursor_put(stroke->scene->cursor_anchor, voxel_at_tip(stroke), &whole);
}

static void end_crop(struct stroke *stroke)
{
    stroke->tick = cursor_crop(stroke->scene, stroke->cube) ? FIRM_TICK : 0;
}

static void cancel_crop(struct stroke *stroke)
{
    cursor_hide(stroke->scene->cursor_anchor);
}

/* The plane is square to the controller, through its tip. */
static void hold_slice(struct stroke *stroke)
{
    struct look *look = &stroke->scene->look;
    struct transform room_to_scene = transform_invert(placing_of(&stroke->scene->camera));
    vec3 normal = transform_direction(&room_to_scene, stroke->aim.axis[2]);
    double tilt_deg = degrees_of(atan2(normal.z, hypot(normal.x, normal.y)));
    enum slice kind = fabs(tilt_deg) > 90 - SNAP_DEG ? SLICE_CHANNEL : SLICE_PV;
    tilt_deg = kind == SLICE_CHANNEL || fabs(tilt_deg) < SNAP_DEG ? 0 : tilt_deg;
    if (kind != look->slice || (tilt_deg == 0) != (look->slice_tilt_deg == 0))
        stroke->tick = FIRM_TICK;
    look->slice = kind;
    look->slice_tilt_deg = tilt_deg;
    if (kind == SLICE_PV)
        look->slice_angle_deg = degrees_of(atan2(-normal.x, normal.y));
    look_move_slice(look, stroke->cube, voxel_at_tip(stroke));
}

/* Metres from the cube's middle along its spectral axis. */
static double along_spectrum_m(const struct stroke *stroke, const struct transform *aim)
{
    struct transform placement = placing_of(&stroke->scene->camera);
    return vec3_dot(vec3_sub(tip_of(aim), placement.origin), vec3_normalize(placement.axis[2]));
}

static void begin_stretch(struct stroke *stroke)
{
    stroke->memory = along_spectrum_m(stroke, &stroke->aim) < 0 ? -1 : 1;
}

static void stretch(struct stroke *stroke)
{
    double *depth = &stroke->scene->look.depth;
    double pull_m =
        stroke->memory * (along_spectrum_m(stroke, &stroke->aim) - along_spectrum_m(stroke, &stroke->last_aim));
    double wanted = *depth * exp2(pull_m / DOUBLING_M);
    *depth = CLAMP(wanted, fmin(LEAST_DEPTH, *depth), fmax(MOST_DEPTH, *depth));
    stroke->tick = *depth != wanted ? FAINT_TICK : 0;
}

static void hold_brush(struct stroke *stroke)
{
    *stroke->brush = voxel_at_tip(stroke);
    /* The hand feels each channel go by. */
    double channel = round(stroke->brush->z);
    stroke->tick = channel != stroke->memory ? FAINT_TICK : 0;
    stroke->memory = channel;
}

const struct tool tools[HAND_TOOL_COUNT] = {
    [HAND_TOOL_MOVE] = {"Grab", .grabs = true},
    [HAND_TOOL_CURSOR] = {"Read a voxel", .has_tip = true, .drag = move_cursor},
    [HAND_TOOL_CROP] = {"Drag a box", .has_tip = true, begin_crop, move_cursor, end_crop, cancel_crop},
    [HAND_TOOL_SLICE] = {"Hold the slice", .has_tip = true, .drag = hold_slice},
    [HAND_TOOL_STRETCH] = {"Pull to stretch", .begin = begin_stretch, .drag = stretch},
    [HAND_TOOL_PAINT] = {"Paint the mask", .has_tip = true, .drag = hold_brush},
    [HAND_TOOL_ERASE] = {"Erase the mask", .has_tip = true, .drag = hold_brush},
    [HAND_TOOL_GROW] = {"Grow a source", .has_tip = true, .drag = hold_brush},
};

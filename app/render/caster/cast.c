#include "render/caster/cast.h"

#include "render/detail.h"
#include "scene/look.h"

enum { SOLIDS_UNIT = 15 };

static int compare_passes(const void *a, const void *b)
{
    const struct pass *first = a, *second = b;
    double difference = sight_order(&first->sight, &first->drawn) - sight_order(&second->sight, &second->drawn);
    return (difference > 0) - (difference < 0);
}

static void add_pass(GArray *passes, const struct cast_desc *desc, struct pass pass)
{
    if (pass_aim(&pass, &desc->view, desc->scene_to_room))
        g_array_append_val(passes, pass);
}

static void sort_from(GArray *passes, guint first)
{
    if (passes->len > first)
        qsort(&g_array_index(passes, struct pass, first), passes->len - first, sizeof(struct pass), compare_passes);
}

/* One pass for each brick of the part, within the voxels that `pass` names. */
static void add_bricks(GArray *passes, const struct cast_desc *desc, struct pass pass, const struct part *part)
{
    const struct volume *volume = part->volumes[ROLE_FIRST];
    struct region limit = pass.voxels;
    guint first = passes->len;
    pass.part = part;
    for (pass.brick = 0; pass.brick < volume->brick_count; pass.brick++) {
        struct region voxels = volume->bricks[pass.brick].owned;
        for (int axis = 0; axis < 3; axis++) {
            voxels.start[axis] = volume->field->region.start[axis] + voxels.start[axis] * volume->field->bin[axis];
            voxels.size[axis] *= volume->field->bin[axis];
        }
        pass.voxels = region_overlap(&voxels, &limit);
        add_pass(passes, desc, pass);
    }
    sort_from(passes, first);
}

static void add_streamed(GArray *passes, const struct cast_desc *desc, struct pass pass)
{
    struct region crop = pass.voxels;
    guint first = passes->len;
    struct tiling tiling = detail_tiling(desc->subject->desc.content, &crop);
    for (int i = 0; i < tiling_count(&tiling); i++) {
        pass.voxels = tiling_region(&tiling, i);
        for (int axis = 0; axis < 3; axis++)
            pass.voxels.start[axis] += crop.start[axis];
        add_pass(passes, desc, pass);
    }
    sort_from(passes, first);
}

static bool is_streamed(const struct cast_desc *desc)
{
    return subject_is_partial(desc->subject) && !desc->grade.is_overview;
}

/* Through all of the crop, front to back. */
static void add_sweep(GArray *passes, const struct cast_desc *desc, struct pass pass)
{
    const struct subject *subject = desc->subject;
    if (is_streamed(desc)) {
        add_streamed(passes, desc, pass);
    } else if (!region_voxels(&subject->desc.detail)) {
        add_bricks(passes, desc, pass, &subject->whole);
    } else {
        struct pass around = pass, within = pass;
        within.voxels = subject->desc.detail;
        for (around.hole_side = HOLE_BEFORE; around.hole_side <= HOLE_AFTER; around.hole_side++) {
            if (around.hole_side == HOLE_AFTER)
                add_bricks(passes, desc, within, &subject->detail);
            if (subject_is_partial(subject))
                add_bricks(passes, desc, around, &subject->whole);
        }
    }
}

/* A bit for each axis on which the rays of curved stereo start on both sides of a face between two bricks. */
static unsigned straddled_axes(const GArray *passes)
{
    unsigned axes = 0;
    for (guint i = 0; i < passes->len; i++) {
        const struct pass *pass = &g_array_index(passes, struct pass, i);
        vec3 spread = sight_eye_spread(&pass->sight);
        for (int axis = 0; axis < 3; axis++) {
            double face = pass->drawn.low.at[axis];
            if (face > pass->shown.low.at[axis] && fabs(face - pass->sight.eye.at[axis]) < spread.at[axis])
                axes |= 1U << axis;
        }
    }
    return axes;
}

/* No one order of bricks suits all of those rays, but one does suit all that run the same way. */
static void add_sweeps_by_heading(GArray *passes, const struct cast_desc *desc, struct pass pass, unsigned axes)
{
    for (unsigned backward = 0; backward <= axes; backward++) {
        for (int axis = 0; axis < 3; axis++)
            pass.heading.at[axis] = !(axes >> axis & 1) ? 0 : backward >> axis & 1 ? -1 : 1;
        if (!(backward & ~axes))
            add_sweep(passes, desc, pass);
    }
}

static void plan_passes(GArray *passes, const struct cast_desc *desc)
{
    const struct subject *subject = desc->subject;
    struct pass pass = {
        .subject = subject, .grade = desc->grade, .source = desc->source, .carries = subject_carries(subject)};
    if (subject->atlas) {
        pass.part = &subject->whole;
        add_pass(passes, desc, pass);
        return;
    }
    struct region crop = pass.voxels = look_crop(&subject->desc.look, subject_cube(subject));
    if (!region_voxels(&crop))
        return;
    pass.carries |= is_streamed(desc);
    add_sweep(passes, desc, pass);
    unsigned axes = straddled_axes(passes);
    if (axes)
        add_sweeps_by_heading(g_array_set_size(passes, 0), desc, pass, axes);
    pass.part = &subject->whole;
    pass.resolves = true;
    if (pass.carries)
        add_pass(passes, desc, pass);
}

double cast_estimate_work(const struct cast_desc *desc)
{
    g_autoptr(GArray) passes = g_array_new(false, false, sizeof(struct pass));
    plan_passes(passes, desc);
    double work = 0;
    for (guint i = 0; i < passes->len; i++)
        work += pass_work(&g_array_index(passes, struct pass, i));
    return work;
}

static bool clear_states(struct cast *cast, struct error *err)
{
    const struct view *view = &cast->desc.view;
    int size[3] = {view->width, view->height, 2 + look_has_shells(&cast->desc.subject->desc.look)};
    if (!cast->states || cast->states_size[0] < size[0] || cast->states_size[1] < size[1] ||
        cast->states_size[2] < size[2]) {
        glDeleteTextures(1, &cast->states);
        cast->states = gl_texture(GL_TEXTURE_2D_ARRAY, GL_RGBA32F, size, err);
        memcpy(cast->states_size, size, sizeof size);
    }
    if (cast->states)
        glClearTexImage(cast->states, 0, GL_RGBA, GL_FLOAT, NULL);
    return cast->states != 0;
}

bool cast_start(struct cast *cast, const struct cast_desc *desc, struct error *err)
{
    cast->desc = *desc;
    cast->next_pass = 0;
    cast->is_marked = false;
    if (!cast->passes)
        cast->passes = g_array_new(false, false, sizeof(struct pass));
    g_array_set_size(cast->passes, 0);
    plan_passes(cast->passes, desc);
    glClearTexImage(desc->colors, 0, GL_RGBA, GL_FLOAT, NULL);
    return cast->passes->len == 0 || !g_array_index(cast->passes, struct pass, 0).carries || clear_states(cast, err);
}

enum step cast_advance(struct cast *cast, double work, struct error *err)
{
    if (cast->next_pass == cast->passes->len)
        return STEP_DONE;
    struct pass *pass = &g_array_index(cast->passes, struct pass, cast->next_pass);
    if (!pass->part) {
        STEP_THROUGH(part_fill(&cast->streamed, pass->subject, &pass->voxels, err));
        STEP_THROUGH(part_finish(&cast->streamed, pass->subject, err));
        pass->part = &cast->streamed;
    }
    if (!cast->is_marked) {
        if (!pass_prepare(pass, &cast->guides, err))
            return STEP_FAILED;
        cast->is_marked = true;
        cast->next_row = pass->pixels.y;
    }
    if (!pass_bind(pass, &cast->guides, err))
        return STEP_FAILED;
    glBindImageTextures(0, 3, (GLuint[]){cast->desc.colors, cast->desc.depths, cast->states});
    glUniform1uiv(gl_uniform("hidden"), VIEW_GRID, cast->desc.view.hidden);
    glBindTextureUnit(SOLIDS_UNIT, cast->desc.solids);
    gl_set_int("solids", SOLIDS_UNIT);
    gl_set_int("has_solids", cast->desc.solids != 0);
    gl_set_int("writes_depth", cast->desc.depths != 0);

    struct rectangle band = pass->pixels;
    double rows = (band.top - band.y) * work / pass_work(pass);
    band.y = cast->next_row;
    band.top = cast->next_row = (int)fmin(band.top, band.y + GROUP_SIDE * ceil(rows / GROUP_SIDE));
    pass_dispatch(band);
    if (band.top == pass->pixels.top) {
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
        cast_abandon(cast);
        cast->next_pass++;
        cast->is_marked = false;
    }
    return STEP_WORKED;
}

void cast_abandon(struct cast *cast)
{
    part_clear(&cast->streamed);
}

void cast_clear(struct cast *cast)
{
    cast_abandon(cast);
    if (cast->passes)
        g_array_unref(cast->passes);
    tiles_clear(&cast->guides.tiles);
    tiles_clear(&cast->guides.shell_tiles);
    gl_array_clear(&cast->guides.spots);
    glDeleteTextures(1, &cast->states);
}

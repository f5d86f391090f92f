#include "render/cast.h"

enum { BAND_ROWS = 8 };

static int compare_passes(const void *a, const void *b)
{
    const struct pass *first = a, *second = b;
    double difference = sight_order(&first->sight, &first->drawn) - sight_order(&second->sight, &second->drawn);
    return (difference > 0) - (difference < 0);
}

static void add_pass(struct cast *cast, struct pass pass, const struct region *owned)
{
    if (pass_aim(&pass, &cast->desc.view, cast->desc.scene_to_room, owned))
        g_array_append_val(cast->passes, pass);
}

static void plan_passes(struct cast *cast)
{
    const struct subject *subject = cast->desc.subject;
    const struct volume *volume = subject->whole.volumes[ROLE_FIRST];
    struct pass pass = {.subject = subject, .part = &subject->whole, .variant.carries = volume->brick_count > 1};
    for (pass.brick = 0; pass.brick < volume->brick_count; pass.brick++)
        add_pass(cast, pass, &volume->bricks[pass.brick].owned);
    g_array_sort(cast->passes, compare_passes);
    if (pass.variant.carries) {
        struct region whole = cube_region(subject_cube(subject));
        pass.brick = 0;
        pass.resolves = true;
        add_pass(cast, pass, &whole);
    }
}

static bool clear_states(struct cast *cast, struct error *err)
{
    const struct view *view = &cast->desc.view;
    if (!cast->states || cast->states_size[0] < view->width || cast->states_size[1] < view->height) {
        glDeleteTextures(1, &cast->states);
        cast->states = gl_texture(GL_TEXTURE_2D_ARRAY, GL_RGBA32F, (int[]){view->width, view->height, 2}, err);
        cast->states_size[0] = view->width;
        cast->states_size[1] = view->height;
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
    plan_passes(cast);
    glClearTexImage(desc->colors, 0, GL_RGBA, GL_FLOAT, NULL);
    return cast->passes->len == 0 || !g_array_index(cast->passes, struct pass, 0).variant.carries ||
           clear_states(cast, err);
}

enum step cast_advance(struct cast *cast, double samples, struct error *err)
{
    if (cast->next_pass == cast->passes->len)
        return STEP_DONE;
    const struct pass *pass = &g_array_index(cast->passes, struct pass, cast->next_pass);
    if (!cast->is_marked) {
        if (!pass_mark_tiles(pass, &cast->tiles, err))
            return STEP_FAILED;
        cast->is_marked = true;
        cast->next_row = pass->pixels.y;
    }
    if (!pass_bind(pass, &cast->tiles, err))
        return STEP_FAILED;
    glBindImageTextures(0, 3, (GLuint[]){cast->desc.colors, cast->desc.depths, cast->states});
    gl_set_int("writes_depth", cast->desc.depths != 0);

    struct rectangle band = pass->pixels;
    double rows = (band.top - band.y) * samples / pass->plain_samples;
    band.y = cast->next_row;
    band.top = cast->next_row = (int)fmin(band.top, band.y + BAND_ROWS * ceil(rows / BAND_ROWS));
    pass_dispatch(band);
    if (band.top == pass->pixels.top) {
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
        cast->next_pass++;
        cast->is_marked = false;
    }
    return STEP_WORKED;
}

void cast_clear(struct cast *cast)
{
    if (cast->passes)
        g_array_unref(cast->passes);
    tiles_clear(&cast->tiles);
    glDeleteTextures(1, &cast->states);
}

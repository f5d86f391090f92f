#include "render/scenery/atlas.h"

enum { SLICE_SLOTS = 512 };

static void build_tables(void *context)
{
    struct scenery_atlas *atlas = context;
    pages_build(&atlas->pages, atlas->scenery, &atlas->progress);
    hierarchy_build(&atlas->hierarchy, atlas->scenery);
    atlas->star_rows = rows_of_stars(atlas->scenery);
}

struct scenery_atlas *atlas_acquire(struct renderer *renderer, struct content *content)
{
    for (guint i = 0; i < renderer->atlases->len; i++) {
        struct scenery_atlas *atlas = renderer->atlases->pdata[i];
        if (atlas->scenery == content_scenery(content))
            return g_rc_box_acquire(atlas);
    }
    struct scenery_atlas *atlas = g_rc_box_new0(struct scenery_atlas);
    atlas->renderer = renderer;
    atlas->content = content_ref(content);
    atlas->scenery = content_scenery(content);
    atlas->job = job_start(build_tables, atlas);
    g_ptr_array_add(renderer->atlases, atlas);
    return atlas;
}

static void clear_atlas(void *pointer)
{
    struct scenery_atlas *atlas = pointer;
    g_ptr_array_remove_fast(atlas->renderer->atlases, atlas);
    atlas->progress.cancelled = true;
    job_finish(atlas->job);
    allocation_release(atlas->allocation);
    lighting_clear(&atlas->lighting);
    glDeleteTextures(1, &atlas->bricks);
    gl_array_clear(&atlas->words);
    gl_array_clear(&atlas->volumes);
    gl_array_clear(&atlas->nodes);
    gl_array_clear(&atlas->stars);
    pages_clear(&atlas->pages);
    hierarchy_clear(&atlas->hierarchy);
    g_free(atlas->star_rows);
    content_unref(atlas->content);
}

void atlas_release(struct scenery_atlas *atlas)
{
    if (atlas)
        g_rc_box_release_full(atlas, clear_atlas);
}

static bool upload_tables(struct scenery_atlas *atlas, struct error *err)
{
    const struct scenery *scenery = atlas->scenery;
    g_autofree struct volume_row *volumes = rows_of_volumes(scenery, &atlas->pages);
    const GArray *nodes = atlas->hierarchy.nodes;
    return gl_array_load(&atlas->words, GL_R32UI, atlas->pages.words, atlas->pages.word_count * sizeof(uint32_t),
                         err) &&
           gl_array_load(&atlas->volumes, GL_RGBA32I, volumes, scenery->volume_count * sizeof *volumes, err) &&
           gl_array_load(&atlas->nodes, GL_RGBA32I, nodes->data, nodes->len * sizeof(struct node), err) &&
           gl_array_load(&atlas->stars, GL_RGBA32F, atlas->star_rows, scenery->star_count * sizeof(struct star_row),
                         err);
}

static enum step create_bricks(struct scenery_atlas *atlas, struct error *err)
{
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = atlas->pages.grid[axis] * SCENERY_BRICK_SIDE;
    return allocator_advance(atlas->renderer->allocator, &atlas->allocation, GL_RGBA16F, size, &atlas->bricks, err);
}

static void upload_slots(struct scenery_atlas *atlas)
{
    enum { SIDE = SCENERY_BRICK_SIDE };
    int end = MIN(atlas->uploaded_slots + SLICE_SLOTS, (int)atlas->pages.slots->len);
    for (; atlas->uploaded_slots < end; atlas->uploaded_slots++) {
        int place[3];
        pages_slot_place(&atlas->pages, atlas->uploaded_slots, place);
        glTextureSubImage3D(atlas->bricks, 0, place[0] * SIDE, place[1] * SIDE, place[2] * SIDE, SIDE, SIDE, SIDE,
                            GL_RGBA, GL_HALF_FLOAT,
                            g_array_index(atlas->pages.slots, struct slot, atlas->uploaded_slots).brick);
    }
}

enum step atlas_advance(struct scenery_atlas *atlas, struct error *err)
{
    if (!job_is_done(atlas->job))
        return STEP_WAITING;
    if (!atlas->stars.buffer)
        return upload_tables(atlas, err) ? STEP_WORKED : STEP_FAILED;
    if (!atlas->bricks)
        return create_bricks(atlas, err);
    if (atlas->uploaded_slots == (int)atlas->pages.slots->len)
        return lighting_advance(&atlas->lighting, atlas, err);
    upload_slots(atlas);
    return STEP_WORKED;
}

void atlas_define(const struct scenery_atlas *atlas, enum volumes volumes, GString *defines)
{
    shader_define(defines, "OVERLAPS", volumes == VOLUMES_ALL && atlas->scenery->volume_count > 1);
    lighting_define(atlas, defines);
    SHADER_CONSTANT(defines, BRICK_CELLS);
    SHADER_CONSTANT(defines, STAR_BATCH);
    SHADER_CONSTANT(defines, BRICKS_UNIT);
    SHADER_CONSTANT(defines, PAGES_UNIT);
    SHADER_CONSTANT(defines, VOLUMES_UNIT);
    SHADER_CONSTANT(defines, NODES_UNIT);
    SHADER_CONSTANT(defines, SHADOWS_UNIT);
    SHADER_CONSTANT(defines, GLOWS_UNIT);
    SHADER_CONSTANT(defines, LIST_UNIT);
}

void atlas_bind(const struct scenery_atlas *atlas, const struct atlas_walk *walk)
{
    glBindTextures(BRICKS_UNIT, 4,
                   (GLuint[]){atlas->bricks, atlas->words.texture, atlas->volumes.texture, atlas->nodes.texture});
    const int *grid = atlas->pages.grid;
    gl_set_vec3("given_slot_size", vec3_of(1.0 / grid[0], 1.0 / grid[1], 1.0 / grid[2]));
    struct fine_point origin = fine_point_of(walk->origin);
    glUniform3fv(gl_uniform("given_coarse_origin"), 1, origin.coarse);
    glUniform3fv(gl_uniform("given_rest_of_origin"), 1, origin.rest);
    glUniform2i(gl_uniform("node_range"), walk->nodes.first, walk->nodes.end);
    gl_set_float("given_step_length", walk->step);
    gl_set_float("given_skipping", walk->skips);
    gl_set_float("given_occlusion", walk->occludes);
}

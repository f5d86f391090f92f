#include "render/scenery/lighting.h"

#include "render/scenery/atlas.h"

/* Texels along a side of a slot. Shadows have edges, but light that has been scattered many times has none. */
enum { SHADOW_SIDE = BRICK_CELLS / 2 + 1, GLOW_SIDE = BRICK_CELLS / 4 + 1 };

struct map_desc {
    bool is_glow;
    int side;
    GLenum format;
    double step; /* in voxels */
    int slice_texels;
};

static bool has_aerosols(const struct scenery_atlas *atlas)
{
    return atlas->pages.lit_slots > 1;
}

static int lit_planes(const struct pages *pages)
{
    int last[3];
    pages_slot_place(pages, pages->lit_slots - 1, last);
    return last[2] + 1;
}

static bool upload_cells(struct lighting *lighting, const struct pages *pages, struct error *err)
{
    uint32_t *cells = g_new(uint32_t, 2 * (size_t)pages->lit_slots);
    for (size_t i = 0; i < (size_t)pages->lit_slots; i++) {
        cells[2 * i] = g_array_index(pages->slots, struct slot, i).volume;
        cells[2 * i + 1] = g_array_index(pages->slots, struct slot, i).cell;
    }
    bool ok = gl_array_load(&lighting->cells, GL_RG32I, cells, 2 * (size_t)pages->lit_slots * sizeof *cells, err);
    g_free(cells);
    return ok;
}

void lighting_define(const struct scenery_atlas *atlas, GString *defines)
{
    SHADER_CONSTANT(defines, SHADOW_SIDE);
    SHADER_CONSTANT(defines, GLOW_SIDE);
    shader_define(defines, "IS_LIT", has_aerosols(atlas));
    shader_define(defines, "LIGHTS", has_aerosols(atlas) ? (int)atlas->scenery->light_count : 0);
}

static void set_lights(const struct scenery *scenery, vec3 origin)
{
    for (size_t i = 0; i < scenery->light_count; i++) {
        const struct scenery_light *light = &scenery->lights[i];
        g_autofree char *place = g_strdup_printf("given_light_place_%zu", i);
        g_autofree char *color = g_strdup_printf("given_light_color_%zu", i);
        gl_set_vec4(place, light->is_distant ? light->position : vec3_sub(light->position, origin), !light->is_distant);
        gl_set_vec3(color, light->color);
    }
    gl_set_vec3("sky_zenith", scenery->sky.zenith);
    gl_set_vec3("sky_horizon", scenery->sky.horizon);
    gl_set_vec3("sky_ground", scenery->sky.ground);
}

void lighting_bind(const struct scenery_atlas *atlas, vec3 origin)
{
    const int *grid = atlas->pages.grid;
    set_lights(atlas->scenery, origin);
    glBindTextures(SHADOWS_UNIT, 2, (GLuint[]){atlas->lighting.shadows.texture, atlas->lighting.glows.texture});
    gl_set_vec3("given_lit_slot_size", vec3_of(1.0 / grid[0], 1.0 / grid[1], 1.0 / lit_planes(&atlas->pages)));
}

static enum step use_program(const struct scenery_atlas *atlas, const struct map_desc *desc, struct error *err)
{
    g_autoptr(GString) defines = g_string_new(NULL);
    atlas_define(atlas, VOLUMES_ALL, defines);
    shader_define(defines, "IS_GLOW", desc->is_glow);
    STEP_THROUGH(shader_try(atlas->renderer->shaders, "light.comp", defines->str, err));
    atlas_bind(atlas, &(struct atlas_walk){.nodes = atlas->hierarchy.tree, .step = desc->step, .skips = true});
    set_lights(atlas->scenery, vec3_of(0, 0, 0));
    gl_set_ivec3("slot_grid", atlas->pages.grid);
    glBindTextureUnit(LIST_UNIT, atlas->lighting.cells.texture);
    return STEP_DONE;
}

static enum step fill_map(struct light_map *map, const struct scenery_atlas *atlas, const struct map_desc *desc,
                          struct error *err)
{
    const struct pages *pages = &atlas->pages;
    int side = desc->side, texels = pages->lit_slots * side * side * side;
    if (map->done_texels == texels)
        return STEP_DONE;
    if (!map->texture) {
        int size[] = {pages->grid[0] * side, pages->grid[1] * side, lit_planes(pages) * side};
        return allocator_advance(atlas->renderer->allocator, &map->allocation, desc->format, size, &map->texture, err);
    }
    STEP_THROUGH(use_program(atlas, desc, err));
    glBindImageTextures(0, 1, &map->texture);
    gl_sweep(&map->done_texels, texels, desc->slice_texels);
    return STEP_WORKED;
}

enum step lighting_advance(struct lighting *lighting, const struct scenery_atlas *atlas, struct error *err)
{
    if (!has_aerosols(atlas))
        return STEP_DONE;
    if (!lighting->cells.buffer && !upload_cells(lighting, &atlas->pages, err))
        return STEP_FAILED;
    GLenum shadow_format = atlas->scenery->light_count > 1 ? GL_RGBA16F : GL_R16F;
    STEP_THROUGH(
        fill_map(&lighting->shadows, atlas, &(struct map_desc){false, SHADOW_SIDE, shadow_format, 1.5, 1 << 14}, err));
    return fill_map(&lighting->glows, atlas, &(struct map_desc){true, GLOW_SIDE, GL_RGBA16F, 4, 1 << 12}, err);
}

void lighting_clear(struct lighting *lighting)
{
    allocation_release(lighting->shadows.allocation);
    allocation_release(lighting->glows.allocation);
    glDeleteTextures(2, (GLuint[]){lighting->shadows.texture, lighting->glows.texture});
    gl_array_clear(&lighting->cells);
}

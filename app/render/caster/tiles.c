#include "render/caster/tiles.h"

#include "render/optics.h"

enum {
    MOST_TILES = 400000,
    MOST_SLABS = 1024,
    MOST_FINE_TILES = 64, /* a box that covers more is marked on coarse tiles */
    COARSE_SIDE = 8,
};

/* Measured costs, in units of one sample of the plain loop. Scattered samples keep neighbouring rays waiting. */
static const double MARK_COST = 3, SCATTERED_SAMPLE_COST = 1.3, RECAST_SAMPLE_COST = 1.2;

/* Of the distance at which they meet. With eyes farther out, a curved view's boxes each cover most of it. */
static const double WIDEST_EYES = 0.15;

static double pixels_per_texel(const struct tiles_desc *desc)
{
    double paths[2], pixels = 1;
    sight_paths(desc->sight, &desc->drawn, paths);
    for (int axis = 0; axis < 3; axis++)
        pixels *= cbrt(sight_pixels_per_texel(desc->sight, axis, (paths[0] + paths[1]) / 2));
    return pixels;
}

/* Tiles about as wide as a small box: finer ones cost more to mark than they save the rays. */
static int tile_shift(const struct tiles_desc *desc)
{
    int shift = (int)CLAMP(floor(log2(2 * pixels_per_texel(desc))), 1, 5);
    while (rectangle_pixels(desc->pixels) / (1 << 2 * shift) > MOST_TILES)
        shift++;
    return shift;
}

double tiles_work(const struct tiles_desc *desc)
{
    const struct box_list *list = desc->list;
    const struct curve *curve = &desc->sight->view.curve;
    if (!list || !list->boxes.buffer || fabs(curve->eye_offset_m) * curve->convergence > WIDEST_EYES)
        return INFINITY;
    /* A small box holds up every ray of the tiles that it touches. Whole blocks lie together, and do not. */
    double tile_texels = (1 << tile_shift(desc)) / pixels_per_texel(desc);
    double swelling = (1 + tile_texels) * (1 + desc->stray + desc->reach / 2);
    double rest = fmax(1 - list->solid, 1e-6);
    double scattered = rest * (1 - pow(fmax(0, 1 - list->scattered / rest), swelling));
    double marks = list->count * pow(1 + (BLOCK - 1) / tile_texels, 2);
    return marks * MARK_COST + desc->plain_samples * (list->solid + scattered * SCATTERED_SAMPLE_COST +
                                                      desc->recast_share * RECAST_SAMPLE_COST);
}

static void plan_grid(struct tiles *tiles, const struct tiles_desc *desc)
{
    int shift = tile_shift(desc);
    tiles->grid[0] = ((desc->pixels.right - desc->pixels.x - 1) >> shift) + 1;
    tiles->grid[1] = ((desc->pixels.top - desc->pixels.y - 1) >> shift) + 1;
    tiles->grid[2] = shift;
    tiles->origin[0] = desc->pixels.x;
    tiles->origin[1] = desc->pixels.y;
}

static bool clear_masks(struct tiles *tiles, double last_path, struct error *err)
{
    int columns = tiles->grid[0], rows = tiles->grid[1];
    int count = columns * rows + ((columns - 1) / COARSE_SIDE + 1) * ((rows - 1) / COARSE_SIDE + 1);
    int words = (int)((last_path - tiles->first_slab) / tiles->slab_length) / 32 + 1;
    size_t bytes = (size_t)count * (size_t)(1 + words) * sizeof(GLuint);
    /* With room to spare, since the rectangle changes as the cube turns. */
    if (tiles->masks.bytes < bytes && !gl_array_create(&tiles->masks, GL_R32UI, bytes / 4 * 6, err))
        return false;
    glClearNamedBufferSubData(tiles->masks.buffer, GL_R32UI, 0, (GLsizeiptr)bytes, GL_RED_INTEGER, GL_UNSIGNED_INT,
                              NULL);
    gl_set_int("last_slab", 32 * words - 1);
    return true;
}

static void set_layout(const struct tiles *tiles)
{
    gl_set_ivec3("given_tile_grid", tiles->grid);
    gl_set_vec2("given_slabs", tiles->first_slab, tiles->slab_length);
}

static void set_projection(const struct tiles_desc *desc)
{
    const struct sight *sight = desc->sight;
    vec3 half = vec3_of(0.5, 0.5, 0.5);
    gl_set_vec3("texture_origin", vec3_sub(desc->texture_origin, sight->eye));
    gl_set_vec3("first_centre", vec3_sub(vec3_add(desc->shown.low, half), sight->eye));
    gl_set_vec3("last_centre", vec3_sub(vec3_sub(desc->shown.high, half), sight->eye));
    gl_set_float("overhang", 0.6 + desc->step / 2 + desc->stray + desc->reach);
    gl_set_float("stray", 0.02 + desc->stray);
    optics_set_points(sight);
    struct linear to_path = sight_path_gradient(sight);
    gl_set_vec4("to_path", to_path.gradient, to_path.constant);
    const vec3 *texel = sight->volume_to_eye.axis;
    gl_set_vec3("metres_per_texel", vec3_of(vec3_length(texel[0]), vec3_length(texel[1]), vec3_length(texel[2])));
    gl_set_mat3("eye_to_volume", sight->eye_to_volume.axis);
    gl_set_vec2("cast_size", sight->width, sight->height);
    gl_set_float("fovea", sight->fovea);
    glUniform4i(gl_uniform("pixels"), desc->pixels.x, desc->pixels.y, desc->pixels.right, desc->pixels.top);
}

static bool boxes_may_be_large(const struct tiles *tiles, const struct sight *sight, double nearest_path)
{
    double area = 0;
    for (int axis = 0; axis < 3; axis++)
        area += sight_pixels_per_texel(sight, axis, nearest_path) *
                sight_pixels_per_texel(sight, (axis + 1) % 3, nearest_path);
    return area * BLOCK * BLOCK / (1 << 2 * tiles->grid[2]) > MOST_FINE_TILES;
}

bool tiles_mark(struct tiles *tiles, const struct tiles_desc *desc, struct error *err)
{
    tiles->is_used = tiles_work(desc) < desc->plain_samples;
    if (!tiles->is_used)
        return true;
    double paths[2], margin = 2 * desc->step + desc->stray + desc->reach;
    sight_paths(desc->sight, &desc->drawn, paths);
    plan_grid(tiles, desc);
    tiles->first_slab = paths[0] - margin;
    tiles->slab_length = fmax(1, (paths[1] - paths[0] + 2 * margin) / (MOST_SLABS - 1));

    g_autoptr(GString) defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, BOX_UNITS);
    optics_define(defines, desc->sight->is_curved);
    if (!shader_use(desc->renderer->shaders, "project.comp", defines->str, err) ||
        !clear_masks(tiles, paths[1] + margin, err))
        return false;
    bool uses_coarse = desc->sight->is_curved || boxes_may_be_large(tiles, desc->sight, paths[0]);
    gl_set_int("most_fine_tiles", uses_coarse ? MOST_FINE_TILES : INT32_MAX);
    set_layout(tiles);
    set_projection(desc);
    glBindTextureUnit(0, desc->list->boxes.texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, tiles->masks.buffer);
    gl_sweep(&(int){0}, desc->list->count, INT32_MAX);
    if (!uses_coarse)
        return true;
    if (!shader_use(desc->renderer->shaders, "spread.comp", "", err))
        return false;
    set_layout(tiles);
    gl_sweep(&(int){0}, tiles->grid[0] * tiles->grid[1], INT32_MAX);
    return true;
}

void tiles_bind(const struct tiles *tiles, const char *flag, GLuint unit)
{
    gl_set_int(flag, tiles->is_used);
    if (!tiles->is_used)
        return;
    set_layout(tiles);
    glUniform2iv(gl_uniform("tile_origin"), 1, tiles->origin);
    glBindTextureUnit(unit, tiles->masks.texture);
}

void tiles_clear(struct tiles *tiles)
{
    gl_array_clear(&tiles->masks);
}

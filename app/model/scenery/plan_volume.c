#include "model/random.h"
#include "model/scenery/nodes.h"
#include "model/scenery/plan_parts.h"
#include "model/scenery/scatter.h"

enum { DEFAULT_RESOLUTION = 64, COARSEST_SIDE = 8 };

/* As many as one volume of 1600 on each side. */
static const double MOST_VOXELS = 0x1p32;

/* What the copies of a volume share. */
struct pattern {
    struct plan_volume first;
    const config_setting_t *group, *node;
    const struct plan_cube *cube; /* in place of a node */
    const char *name;
    struct transform placement;
    bool faces;
    vec3 faced;
    uint64_t seed;
};

static void read_box(struct pattern *pattern, struct form *form, vec3 *resolution)
{
    struct plan_volume *volume = &pattern->first;
    volume->size = vec3_of(1, 1, 1);
    if (pattern->cube) {
        const int *shape = pattern->cube->brightness->shape;
        *resolution = vec3_of(shape[0], shape[1], shape[2]);
        volume->centre =
            transform_point(&pattern->cube->voxel_to_scene, vec3_scale(vec3_sub(*resolution, vec3_of(1, 1, 1)), 0.5));
        for (int axis = 0; axis < 3; axis++)
            volume->size.at[axis] = shape[axis] * vec3_length(pattern->cube->voxel_to_scene.axis[axis]);
    } else {
        form_numbers(form, "size", 3, volume->size.at, FORM_SMALLEST, FORM_LARGEST);
        volume->centre = form_point(form, "centre", form_point(form, "center", vec3_of(0, 0, 0)));
    }
    int given = form_numbers(form, "resolution", 3, resolution->at, 1, SCENERY_MAX_SIDE);
    if (given == 1 || (!given && !pattern->cube))
        *resolution =
            vec3_scale(volume->size, (given ? resolution->x : DEFAULT_RESOLUTION) / vec3_largest(volume->size));
}

static void read_grid(struct pattern *pattern, struct form *form, double detail)
{
    vec3 resolution = {0};
    read_box(pattern, form, &resolution);
    double longest = vec3_largest(resolution);
    double factor = CLAMP(longest * detail, fmin(longest, COARSEST_SIDE), SCENERY_MAX_SIDE) / longest;
    struct scenery_volume *volume = &pattern->first.volume;
    for (int axis = 0; axis < 3; axis++) {
        volume->shape[axis] = (int)fmax(1, round(resolution.at[axis] * factor));
        volume->grid[axis] = (volume->shape[axis] + BRICK_CELLS - 1) / BRICK_CELLS;
    }
    /* Half floats then hold anything from a thin haze to what is opaque in one voxel. */
    pattern->first.gain = exp2(round(log2(vec3_largest(pattern->first.size))));
}

/* The shortest turn that brings +y to a direction. */
static struct transform turn_toward(vec3 direction)
{
    if (direction.x == 0 && direction.z == 0)
        return transform_rotation(0, direction.y < 0 ? M_PI : 0);
    return transform_turning(vec3_of(0, 1, 0), direction);
}

static vec3 voxel_sides(const struct plan_volume *volume)
{
    const int *shape = volume->volume.shape;
    return vec3_of(volume->size.x / shape[0], volume->size.y / shape[1], volume->size.z / shape[2]);
}

static void place_volume(struct plan_volume *volume, const struct pattern *pattern, vec3 position, double scale)
{
    vec3 step = voxel_sides(volume), first = vec3_add(volume->centre, vec3_scale(vec3_sub(step, volume->size), 0.5));
    struct transform placement =
        transform_compose(transform_scaling(vec3_of(scale, scale, scale), vec3_of(0, 0, 0)), pattern->placement);
    if (pattern->faces)
        placement = transform_compose(turn_toward(vec3_sub(pattern->faced, position)), placement);
    placement.origin = position;
    volume->volume.voxel_to_scene = transform_compose(placement, transform_scaling(step, first));
    /* Emission and extinction are per unit of the graph's length, so a scaled volume looks the same. */
    double stretch = cbrt(vec3_dot(placement.axis[0], vec3_cross(placement.axis[1], placement.axis[2])));
    volume->volume.scale = 1 / (volume->gain * stretch);
}

static void compile_volume(struct plan_volume *volume, struct library *library, const struct pattern *pattern,
                           uint64_t seed)
{
    double voxel = vec3_least(voxel_sides(volume));
    struct graph graph = graph_open(library, seed);
    struct value value = pattern->cube ? cube_gas(&graph, pattern->cube, place_root(voxel))
                                       : graph_value(&graph, pattern->node, place_root(voxel));
    volume->program = graph_close(&graph, pattern->group);
    if (!kind_is_matter(value.kind) && !library->file->faults->len)
        config_fault(library->file, pattern->node, "a volume holds matter: put this in a gas, layer or aerosol node");
    volume->volume.medium = value.kind == KIND_AEROSOL ? MEDIUM_AEROSOL : MEDIUM_GAS;
    memcpy(volume->channels, value.of, sizeof volume->channels);
}

static bool has_room(const struct plan *plan, const struct library *library, const struct pattern *pattern, int count)
{
    if (plan->volumes->len + (guint)count > SCENERY_MAX_VOLUMES)
        return config_fault(library->file, pattern->group, "a scene can have at most %d volumes", SCENERY_MAX_VOLUMES);
    double cells = count * (double)scenery_volume_cells(&pattern->first.volume);
    for (guint i = 0; i < plan->volumes->len; i++)
        cells += (double)scenery_volume_cells(&plan_volume_at(plan, i)->volume);
    double voxels = cells * BRICK_CELLS * BRICK_CELLS * BRICK_CELLS;
    return voxels <= MOST_VOXELS ||
           config_fault(library->file, pattern->group,
                        "with this the volumes span %.1f billion voxels, and the limit is %.1f; lower a resolution",
                        voxels * 1e-9, MOST_VOXELS * 1e-9);
}

static void add_copies(struct plan *plan, struct library *library, const struct pattern *pattern,
                       const config_setting_t *copies)
{
    struct form form = form_open(library->file, copies, "copies");
    int count = form.group ? form_whole(&form, "count", REQUIRED, 1, SCENERY_MAX_VOLUMES) : 1;
    double scales[2] = {1, 1};
    form_numbers(&form, "scale", 2, scales, FORM_SMALLEST, FORM_LARGEST);
    g_autofree vec3 *places =
        form.group ? scatter_points(library, &form, pattern->placement.origin, count, pattern->seed) : NULL;
    form_close(&form);
    if (!has_room(plan, library, pattern, count))
        return;
    /* One copy shows every fault. */
    for (int i = 0; i < count && (i == 0 || (library->desc->read_cube && !library->file->faults->len)); i++) {
        struct plan_volume volume = pattern->first;
        uint64_t seed = places ? random_bits(pattern->seed + 1, (uint64_t)i) : pattern->seed;
        volume.volume.name = places ? g_strdup_printf("%s %d", pattern->name, i + 1) : g_strdup(pattern->name);
        place_volume(&volume, pattern, places ? places[i] : pattern->placement.origin,
                     scales[0] * pow(scales[1] / scales[0], random_uniform(seed, 1)));
        compile_volume(&volume, library, pattern, seed);
        g_array_append_val(plan->volumes, volume);
    }
}

void plan_read_volume(struct plan *plan, struct library *library, const config_setting_t *group)
{
    struct form form = form_open(library->file, group, "a volume");
    if (!form.group)
        return;
    struct pattern pattern = {.group = group, .node = form_entry(&form, "node"), .name = form_text(&form, "name")};
    if (!pattern.node == !form_entry(&form, "cube")) {
        config_fault(library->file, group, "a volume needs either a node, or cube = \"file.fits\";");
        return;
    }
    g_autofree char *numbered = g_strdup_printf("volume %u", plan->volumes->len + 1);
    pattern.name = pattern.name ? pattern.name : numbered;
    pattern.cube = pattern.node ? NULL : cube_of_entry(library, &form, "cube");
    read_grid(&pattern, &form, library->desc->detail);
    pattern.first.volume.anisotropy = form_number(&form, "anisotropy", 0.6, -0.99, 0.99);
    pattern.placement = form_placement(&form);
    pattern.faces = form_entry(&form, "facing") != NULL;
    pattern.faced = form_point(&form, "facing", vec3_of(0, 0, 0));
    pattern.seed = (uint64_t)form_whole(&form, "seed", 0, 0, 999999999);
    add_copies(plan, library, &pattern, form_entry(&form, "copies"));
    form_close(&form);
}

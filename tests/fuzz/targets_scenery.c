/* Scene graphs, and the files that they name. */
#include "fuzz.h"

#include "cube/encoding.h"
#include "model/scenery/bricks.h"
#include "model/scenery/image_file.h"
#include "model/scenery/stars.h"
#include "model/scenery/store.h"
#include "model/scenery/surface.h"
#include "show/scene_graph.h"

static void require_finite_stars(const GArray *stars)
{
    for (guint i = 0; i < stars->len; i++) {
        const struct scenery_star *star = &g_array_index(stars, struct scenery_star, i);
        REQUIRE(isfinite(vec3_length(star->position)) && isfinite(vec3_length(star->color)));
        REQUIRE(isfinite(star->magnitude));
    }
}

/* Past the cache, which would fill the disk. */
static void evaluate(const struct plan_volume *plan)
{
    struct scenery_volume volume = plan->volume;
    size_t cells = scenery_volume_cells(&volume);
    struct error err = {0};
    REQUIRE(isfinite(volume.scale) && isfinite(vec3_length(volume.voxel_to_scene.origin)));
    if (cells > 8)
        return;
    bool ok = program_prepare(plan->program, (struct share){0}, &err) && store_create(&volume, cells, &err) &&
              bricks_evaluate(plan, &volume, cells, (struct share){0}, &err);
    for (size_t i = 0; is_accepted(ok, &err) && i < volume.brick_count; i++)
        for (int texel = 0; texel < SCENERY_BRICK_TEXELS; texel++)
            for (int channel = 0; channel < 4; channel++)
                REQUIRE(volume.bricks[i].texels[texel][channel] <= HALF_MAX);
    store_release(&volume);
}

bool fuzz_graph(struct input input)
{
    struct error err = {0};
    struct dataset *dataset = dataset_read(input_save(input, "input.cfg"), &err);
    bool is_graph = is_accepted(dataset, &err) && dataset->graph;
    struct plan *plan = is_graph ? scene_graph_read(dataset, 0.25, NULL, &err) : NULL;
    bool ok = is_graph && is_accepted(plan, &err);
    for (size_t i = 0; ok && i < MIN(plan->volumes->len, 4); i++)
        evaluate(plan_volume_at(plan, i));
    if (ok)
        require_finite_stars(plan->stars);
    plan_destroy(plan);
    dataset_destroy(dataset);
    return ok;
}

bool fuzz_obj(struct input input)
{
    enum { SIDE = 3 };
    struct error err = {0};
    struct surface *surface = surface_read_obj(input_save(input, "input.obj"), &err);
    if (!is_accepted(surface, &err))
        return false;
    g_autofree float *distances = surface_distances(surface, (int[]){SIDE, SIDE, SIDE}, (struct share){0}, &err);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++)
        REQUIRE(isfinite(distances[i]));
    surface_destroy(surface);
    return true;
}

bool fuzz_image(struct input input)
{
    struct error err = {0};
    struct lookup *channels[3];
    bool ok = is_accepted(image_file_read(input_save(input, "input.image"), true, channels, &err), &err);
    for (int i = 0; ok && i < 3; i++)
        lookup_unref(channels[i]);
    return ok;
}

bool fuzz_stars(struct input input)
{
    struct error err = {0};
    g_autoptr(GArray) stars = g_array_new(false, false, sizeof(struct scenery_star));
    struct star_list_desc desc = {input_save(input, "input.csv"), 0, METRES_PER_PARSEC, (double[]){84, -5, 400}};
    bool ok = is_accepted(star_list_read(&desc, stars, &err), &err);
    require_finite_stars(stars);
    return ok;
}

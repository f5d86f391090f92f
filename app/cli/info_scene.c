/* vitrine info, for a scene of volumes. */
#include "base/text.h"
#include "cli/info.h"
#include "show/scene_graph.h"

#include <stdio.h>

static json_t *volume_json(const struct scenery_volume *volume)
{
    const int *shape = volume->shape;
    const struct transform *to_scene = &volume->voxel_to_scene;
    vec3 centre = transform_point(to_scene, vec3_scale(vec3_of(shape[0] - 1, shape[1] - 1, shape[2] - 1), 0.5));
    return json_pack("{s:o, s:s, s:[iii], s:[fff], s:[fff]}", "name", text_json(volume->name), "medium",
                     volume->medium == MEDIUM_GAS ? "gas" : "aerosol", "shape", shape[0], shape[1], shape[2], "centre",
                     centre.x, centre.y, centre.z, "size", shape[0] * vec3_length(to_scene->axis[0]),
                     shape[1] * vec3_length(to_scene->axis[1]), shape[2] * vec3_length(to_scene->axis[2]));
}

static void print_scene_json(const struct dataset *dataset, const struct plan *plan)
{
    json_t *components = json_array();
    for (guint i = 0; i < plan->volumes->len; i++)
        json_array_append_new(components, volume_json(&plan_volume_at(plan, i)->volume));
    json_auto_t *object = json_pack(
        "{s:i, s:i, s:i, s:f, s:b, s:o, s:O?, s:n, s:n, s:n, s:n, s:n, s:n, s:n, s:n, s:[s]}", "volumes",
        (int)plan->volumes->len, "stars", (int)plan->stars->len, "lights", (int)plan->rest.light_count, "unit_m",
        plan->rest.unit_m, "model", dataset->nature == NATURE_MODEL, "components", components, "shape",
        json_object_get(json_array_get(components, 0), "shape"), "hdu", "unit", "min", "max", "median", "sigma",
        "blank", "peak", "notes", "A scene of volumes has no statistics; its shape is that of its first volume.");
    json_dumpf(object, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
}

static void print_scene_text(const char *source, const struct dataset *dataset, const struct plan *plan)
{
    info_source_row(source, dataset->nature == NATURE_MODEL);
    bool is_vast = plan->rest.unit_m > 1e-3 * METRES_PER_PARSEC;
    info_row("Unit", "%.6g %s", plan->rest.unit_m / (is_vast ? METRES_PER_PARSEC : 1), is_vast ? "pc" : "m");
    info_row("Stars", "%u", plan->stars->len);
    info_row("Lights", "%zu", plan->rest.light_count);
    info_row("Volumes", "%u", plan->volumes->len);
    for (guint i = 0; i < plan->volumes->len; i++) {
        const struct scenery_volume *volume = &plan_volume_at(plan, i)->volume;
        info_row("", "%s: %d x %d x %d", volume->name, volume->shape[0], volume->shape[1], volume->shape[2]);
    }
}

bool info_describe_scene(const struct options *options, struct dataset *dataset, double detail, struct error *err)
{
    struct plan *plan = scene_graph_read(dataset, detail, NULL, err);
    bool ok = plan != NULL;
    if (ok && options->json)
        print_scene_json(dataset, plan);
    else if (ok)
        print_scene_text(options->source, dataset, plan);
    plan_destroy(plan);
    dataset_destroy(dataset);
    return ok;
}

#include "model/scenery/asset.h"
#include "model/scenery/plan_parts.h"

vec3 plan_read_color(struct library *library, struct form *form, const char *name, vec3 fallback)
{
    const config_setting_t *entry = form_entry(form, name);
    vec3 color = entry ? graph_fixed_color(library, entry) : fallback;
    if (color.x < 0 || color.y < 0 || color.z < 0)
        config_fault(library->file, entry, "%s cannot be negative", name);
    return color;
}

static void read_light(struct plan *plan, struct library *library, const config_setting_t *group)
{
    struct form form = form_open(library->file, group, "a light");
    struct scenery_light light = {.is_distant = form_entry(&form, "toward") != NULL};
    if (light.is_distant == (form_entry(&form, "position") != NULL))
        config_fault(library->file, group, "a light needs either toward = (x, y, z); for a sun, or a position");
    light.position = form_point(&form, light.is_distant ? "toward" : "position", vec3_of(0, 1, 0));
    if (light.is_distant && vec3_length(light.position) < FORM_SMALLEST)
        config_fault(library->file, group, "toward needs a direction");
    else if (light.is_distant)
        light.position = vec3_normalize(light.position);
    light.color = vec3_scale(plan_read_color(library, &form, "color", vec3_of(1, 1, 1)),
                             form_number(&form, "intensity", 1, 0, FORM_LARGEST));
    form_close(&form);
    if (plan->rest.light_count < SCENERY_MAX_LIGHTS)
        plan->rest.lights[plan->rest.light_count++] = light;
    else
        config_fault(library->file, group, "a scene can have at most %d lights", SCENERY_MAX_LIGHTS);
}

static struct scenery_sky read_sky(struct library *library, const config_setting_t *group)
{
    struct form form = form_open(library->file, group, "the sky");
    struct scenery_sky sky = {.zenith = plan_read_color(library, &form, "zenith", vec3_of(0, 0, 0))};
    sky.horizon = plan_read_color(library, &form, "horizon", sky.zenith);
    sky.ground = plan_read_color(library, &form, "ground", sky.horizon);
    form_close(&form);
    return sky;
}

/* Also those that nothing uses yet. */
static void check_named_nodes(struct library *library)
{
    struct graph graph = graph_open(library, 0);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; library->nodes && i < config_setting_length(library->nodes); i++) {
        const config_setting_t *node = config_item(library->nodes, i);
        const char *name = config_setting_name(node);
        if (!g_hash_table_add(names, g_ascii_strdown(name, -1)))
            config_fault(library->file, node, "%s is given twice", name);
        else if (strpbrk(name, "-*"))
            config_fault(library->file, node, "write _ in the name %s, which a formula would take for arithmetic",
                         name);
        else if (formula_reserves(name))
            config_fault(library->file, node, "formulas keep the names x, y, z, r and pi for themselves");
        else
            graph_named(&graph, name, node, place_root(0));
        /* Together they may be longer than any volume's graph. */
        if (graph.program->operations->len > PROGRAM_MAX_OPERATIONS / 8) {
            graph.program->is_too_long = false;
            program_destroy(graph_close(&graph, node));
            graph = graph_open(library, 0);
        }
    }
    program_destroy(graph_close(&graph, library->nodes));
}

static void read_each(struct plan *plan, struct library *library, struct form *form, const char *name,
                      void (*read)(struct plan *, struct library *, const config_setting_t *))
{
    int count;
    const config_setting_t *list = form_list(form, name, &count);
    for (int i = 0; i < count; i++)
        read(plan, library, config_item(list, i));
}

static void read_scene(struct plan *plan, struct library *library, const config_setting_t *scene)
{
    struct form form = form_open(library->file, scene, "the scene");
    library->nodes = form_open(library->file, form_entry(&form, "nodes"), "nodes").group;
    plan->rest.unit_m = form_length_m(&form, "unit", METRES_PER_PARSEC);
    check_named_nodes(library);
    read_each(plan, library, &form, "volumes", plan_read_volume);
    read_each(plan, library, &form, "stars", plan_read_stars);
    read_each(plan, library, &form, "lights", read_light);
    plan->rest.sky = read_sky(library, form_entry(&form, "sky"));
    form_close(&form);
    if (!library->file->faults->len && !plan->volumes->len && !form_entry(&form, "stars"))
        config_fault(library->file, scene, "a scene needs volumes = ( { ... } ); or stars = ( { ... } );");
}

static void clear_volume(void *pointer)
{
    struct plan_volume *volume = pointer;
    g_free(volume->volume.name);
    program_destroy(volume->program);
}

struct plan *plan_read(const config_setting_t *scene, const struct config_file *file, const struct plan_desc *desc)
{
    struct plan *plan = g_new0(struct plan, 1);
    plan->volumes = g_array_new(false, false, sizeof(struct plan_volume));
    g_array_set_clear_func(plan->volumes, clear_volume);
    plan->stars = g_array_new(false, false, sizeof(struct scenery_star));
    plan->files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free), open_nodes = g_ptr_array_new();
    g_autoptr(GHashTable) assets = g_hash_table_new_full(NULL, NULL, NULL, asset_destroy);
    struct library library = {.file = &(struct config_file){file->name, faults, file->checks_files},
                              .desc = desc,
                              .assets = assets,
                              .files = plan->files,
                              .open_nodes = open_nodes};
    read_scene(plan, &library, scene);
    /* A node's faults are met each time that it is used. */
    config_sort_faults(faults);
    for (guint i = 0; i < faults->len; i++)
        if (i == 0 || strcmp(faults->pdata[i], faults->pdata[i - 1]) != 0)
            g_ptr_array_add(file->faults, g_strdup(faults->pdata[i]));
    return plan;
}

void plan_destroy(struct plan *plan)
{
    if (!plan)
        return;
    g_array_unref(plan->volumes);
    g_array_unref(plan->stars);
    g_ptr_array_unref(plan->files);
    g_free(plan);
}

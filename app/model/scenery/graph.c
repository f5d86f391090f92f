#include "model/scenery/graph.h"

#include "base/file.h"
#include "base/suggest.h"
#include "model/scenery/nodes.h"

enum { DEEPEST_NODE = 64, MOST_NODES_COMPILED = 500000 };

static const char *const kind_names[] = {"a number", "a distance", "a colour", "gas", "an aerosol"};

static const struct {
    const char *name;
    node_type *compile;
} types[] = {
    {"sphere", node_sphere},
    {"box", node_box},
    {"cylinder", node_cylinder},
    {"cone", node_cone},
    {"torus", node_torus},
    {"plane", node_plane},
    {"surface", node_surface},
    {"heightmap", node_heightmap},
    {"noise", node_noise},
    {"turbulence", node_turbulence},
    {"billows", node_billows},
    {"marble", node_marble},
    {"transform", node_transform},
    {"warp", node_warp},
    {"ramp", node_ramp},
    {"facing", node_facing},
    {"image", node_image},
    {"cube", node_cube},
    {"gas", node_gas},
    {"aerosol", node_aerosol},
    {"layer", node_layer},
    {"group", node_group},
};

/* What stands in after a fault. */
static struct value nothing(struct graph *graph)
{
    return value_of(KIND_NUMBER, constant(graph, 0));
}

struct graph graph_open(struct library *library, uint64_t seed)
{
    return (struct graph){library, program_create(), seed,
                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

struct program *graph_close(struct graph *graph, const config_setting_t *setting)
{
    if (graph->program->is_too_long)
        config_fault(graph->library->file, setting, "this graph is too large: it takes more than %d operations",
                     PROGRAM_MAX_OPERATIONS);
    g_hash_table_unref(graph->named_values);
    return graph->program;
}

static double least_scale(const struct transform *transform)
{
    return fmin(vec3_length(transform->axis[0]),
                fmin(vec3_length(transform->axis[1]), vec3_length(transform->axis[2])));
}

struct place place_within(struct graph *graph, struct place place, const struct transform *to_outer)
{
    struct transform inward = transform_invert(*to_outer);
    struct place inner = {.voxel = place.voxel / least_scale(to_outer)};
    for (int axis = 0; axis < 3; axis++) {
        inner.at[axis] = constant(graph, inward.origin.at[axis]);
        for (int from = 0; from < 3; from++)
            inner.at[axis] = binary(graph, inner.at[axis], OP_ADD,
                                    with_number(graph, place.at[from], OP_MULTIPLY, inward.axis[from].at[axis]));
    }
    return inner;
}

static node_type *find_type(struct form *form)
{
    const char *text = form_require(form, "type") ? form_text(form, "type") : NULL;
    if (!text)
        return NULL;
    g_autofree char *name = g_strstrip(g_ascii_strdown(text, -1));
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (strcmp(types[i].name, name) == 0)
            return types[i].compile;
        suggestion_offer(&suggestion, types[i].name);
    }
    struct error err;
    suggestion_refuse(&suggestion, "type of node", &err);
    config_fault(form->file, form_entry(form, "type"), "%s", err.message);
    return NULL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_NODE

static struct value node_value(struct graph *graph, const config_setting_t *setting, struct place place)
{
    struct node node = {graph, form_open(graph->library->file, setting, "this node"), place};
    node_type *compile = find_type(&node.form);
    if (!compile)
        return nothing(graph);
    if (form_entry(&node.form, "at"))
        memcpy(place.at, node_input(&node, "at", REQUIRED, KIND_COLOR).of, sizeof place.at);
    struct transform placement = form_placement(&node.form);
    node.place = place_within(graph, place, &placement);
    struct value value = compile(&node);
    form_close(&node.form);
    if (value.kind == KIND_DISTANCE)
        return value_of(KIND_DISTANCE, with_number(graph, value.of[0], OP_MULTIPLY, least_scale(&placement)));
    return value;
}

static struct value triple_value(struct graph *graph, const config_setting_t *list, struct place place)
{
    struct value triple = value_of(KIND_COLOR, constant(graph, 0));
    bool ok = config_setting_length(list) == 3;
    for (int channel = 0; ok && channel < 3; channel++) {
        struct value part = graph_value(graph, config_item(list, channel), place);
        triple.of[channel] = part.of[0];
        ok = part.kind <= KIND_DISTANCE;
    }
    if (!ok)
        config_fault(graph->library->file, list, "a colour is three numbers: (red, green, blue)");
    return triple;
}

static struct value any_value(struct graph *graph, const config_setting_t *setting, struct place place)
{
    double number;
    if (config_setting_is_group(setting))
        return node_value(graph, setting, place);
    if (config_setting_is_aggregate(setting))
        return triple_value(graph, setting, place);
    if (setting_number(setting, &number))
        return value_of(KIND_NUMBER, constant(graph, number));
    if (config_setting_get_string(setting))
        return formula_value(graph, setting, place);
    config_fault(graph->library->file, setting, "this should be a number, a colour, a formula or a node");
    return nothing(graph);
}

struct value graph_value(struct graph *graph, const config_setting_t *setting, struct place place)
{
    struct library *library = graph->library;
    if (++library->nodes_compiled == MOST_NODES_COMPILED)
        config_fault(library->file, setting, "the scene is too large: its nodes are used more than %d times in all",
                     MOST_NODES_COMPILED);
    if (library->open_nodes->len == DEEPEST_NODE)
        config_fault(library->file, setting, "nodes lie within one another more than %d deep", DEEPEST_NODE);
    library->nodes_compiled = MIN(library->nodes_compiled, MOST_NODES_COMPILED);
    if (library->nodes_compiled == MOST_NODES_COMPILED || library->open_nodes->len == DEEPEST_NODE ||
        graph->program->is_too_long)
        return nothing(graph);
    g_ptr_array_add(library->open_nodes, (void *)setting);
    struct value value = any_value(graph, setting, place);
    g_ptr_array_set_size(library->open_nodes, (int)library->open_nodes->len - 1);
    return value;
}

static void refuse_name(const struct library *library, const char *name, const config_setting_t *user)
{
    struct suggestion suggestion = {.typed = name};
    for (int i = 0; library->nodes && i < config_setting_length(library->nodes); i++)
        suggestion_offer(&suggestion, config_setting_name(config_item(library->nodes, i)));
    struct error err;
    suggestion_refuse(&suggestion, "node", &err);
    config_fault(library->file, user, "%s", err.message);
}

static void refuse_cycle(const struct library *library, guint first, const config_setting_t *user)
{
    g_autoptr(GString) chain = g_string_new(NULL);
    for (guint i = first; i < library->open_nodes->len; i++) {
        const config_setting_t *open = library->open_nodes->pdata[i];
        if (config_setting_parent(open) == library->nodes)
            g_string_append_printf(chain, "%.40s -> ", config_setting_name(open));
    }
    config_fault(library->file, user, "a cycle, in which a node needs itself: %s%.40s", chain->str,
                 config_setting_name((const config_setting_t *)library->open_nodes->pdata[first]));
}

static const config_setting_t *find_named(const config_setting_t *nodes, const char *name)
{
    for (int i = 0; nodes && i < config_setting_length(nodes); i++)
        if (g_ascii_strcasecmp(config_setting_name(config_item(nodes, i)), name) == 0)
            return config_item(nodes, i);
    return NULL;
}

struct value graph_named(struct graph *graph, const char *name, const config_setting_t *user, struct place place)
{
    g_autofree char *key = g_strdup_printf("%s %d %d %d %a", name, place.at[0], place.at[1], place.at[2], place.voxel);
    const struct value *known = g_hash_table_lookup(graph->named_values, key);
    if (known)
        return *known;
    const config_setting_t *setting = find_named(graph->library->nodes, name);
    struct value value = nothing(graph);
    guint first;
    if (!setting)
        refuse_name(graph->library, name, user);
    else if (g_ptr_array_find(graph->library->open_nodes, setting, &first))
        refuse_cycle(graph->library, first, user);
    else
        value = graph_value(graph, setting, place);
    g_hash_table_insert(graph->named_values, g_steal_pointer(&key), g_memdup2(&value, sizeof value));
    return value;
}

struct value node_input_at(struct node *node, const char *name, double fallback, enum kind widest, struct place place)
{
    const config_setting_t *entry = (isnan(fallback) ? form_require : form_entry)(&node->form, name);
    if (!entry)
        return value_of(KIND_NUMBER, constant(node->graph, isnan(fallback) ? 0 : fallback));
    struct value value = graph_value(node->graph, entry, place);
    if (value.kind > widest)
        config_fault(node->form.file, entry, "%s should be a number%s, not %s", name,
                     widest == KIND_COLOR ? " or a colour" : "", kind_names[value.kind]);
    return value;
}

struct value node_input(struct node *node, const char *name, double fallback, enum kind widest)
{
    return node_input_at(node, name, fallback, widest, node->place);
}

// NOLINTEND(misc-no-recursion)

slot node_number(struct node *node, const char *name, double fallback)
{
    return node_input(node, name, fallback, KIND_DISTANCE).of[0];
}

vec3 graph_fixed_color(struct library *library, const config_setting_t *setting)
{
    struct graph graph = graph_open(library, 0);
    struct value value = graph_value(&graph, setting, place_root(0));
    bool ok = !kind_is_matter(value.kind);
    vec3 color = {0};
    for (int channel = 0; ok && channel < 3; channel++) {
        const struct operation *operation = program_at(graph.program, value.of[channel]);
        ok = operation->code == OP_CONSTANT && fabsf(operation->constant) <= FORM_LARGEST;
        color.at[channel] = ok ? operation->constant : 0;
    }
    if (!ok)
        config_fault(library->file, setting, "this should be a fixed number or colour, of at most %g", FORM_LARGEST);
    program_destroy(graph_close(&graph, setting));
    return color;
}

struct value value_combine(struct graph *graph, const config_setting_t *setting, enum opcode code, struct value first,
                           struct value second)
{
    enum kind wider = MAX(first.kind, second.kind), narrower = MIN(first.kind, second.kind);
    bool scales = code == OP_MULTIPLY || code == OP_DIVIDE || code == OP_POWER;
    struct value result = {.kind = wider == KIND_DISTANCE && scales ? KIND_NUMBER : wider};
    if (kind_is_matter(wider) && narrower != wider && !(scales && narrower <= KIND_DISTANCE) &&
        !graph->library->file->faults->len)
        config_fault(graph->library->file, setting, "%s and %s cannot be put together like this%s",
                     kind_names[first.kind], kind_names[second.kind],
                     kind_is_matter(narrower) ? "; give each a volume of its own" : "");
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        result.of[channel] = wider == KIND_COLOR && channel >= 3
                                 ? result.of[0]
                                 : binary(graph, first.of[channel], code, second.of[channel]);
    return result;
}

char *library_path(struct library *library, struct form *form, const char *name)
{
    const char *text = form_text(form, name);
    if (!text)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(library->file->name);
    char *path = file_resolve(text, folder);
    if (strpbrk(text, "\\\n\r\t\f") && !g_file_test(path, G_FILE_TEST_EXISTS))
        config_fault(library->file, form_entry(form, name), "there is no such file; write / between folders, not \\");
    if (!g_ptr_array_find_with_equal_func(library->files, path, g_str_equal, NULL))
        g_ptr_array_add(library->files, g_strdup(path));
    return path;
}

/* A picture, projected along z. */
#include "model/scenery/asset.h"
#include "model/scenery/nodes.h"

static struct value picture_color(struct node *node, const char *path, const slot at[3])
{
    struct graph *graph = node->graph;
    struct asset *asset;
    if (asset_find(graph->library, node->form.group, &asset))
        asset_load_image(node, path, true, asset);
    double size[2] = {1, 1};
    if (form_numbers(&node->form, "size", 2, size, FORM_SMALLEST, FORM_LARGEST) < 2)
        size[1] *= (double)asset->tables[0]->shape[1] / asset->tables[0]->shape[0];
    struct value color = value_of(KIND_COLOR, constant(graph, 0));
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] = asset_pixel(graph, asset->tables[channel], linear(graph, at[0], 1 / size[0], 0),
                                        linear(graph, at[1], 1 / size[1], 0));
    return color;
}

struct value node_image(struct node *node)
{
    /* Magnitudes of extinction in the R, V and B bands for each of E(B-V), less those in V, for R(V) = 3.1. */
    static const double reddening[] = {-0.8, 0, 1};
    struct graph *graph = node->graph;
    double jitter = form_number(&node->form, "jitter", 0, 0, FORM_LARGEST);
    vec3 grain = form_vector(&node->form, "grain", fmax(2 * jitter, FORM_SMALLEST), FORM_SMALLEST, FORM_LARGEST);
    struct place flat = node_jitter(node, jitter, grain, 2);
    flat.at[2] = constant(graph, 0);
    g_autofree char *path = library_path(graph->library, &node->form, "file");
    if (!path == !form_entry(&node->form, "color"))
        config_fault(node->form.file, node->form.group, "an image needs either a file or a color");
    struct value color = path ? picture_color(node, path, flat.at) : node_input_at(node, "color", 1, KIND_COLOR, flat);
    double excess = form_number(&node->form, "deredden", 0, -10, 10);
    for (int channel = 0; channel < 3; channel++)
        color.of[channel] = linear(graph, color.of[channel], pow(10, 0.4 * excess * reddening[channel]), 0);
    color.kind = KIND_COLOR;
    return color;
}

#include "model/scenery/asset.h"

#include "model/scenery/image_file.h"
#include "model/scenery/surface.h"

enum { MOST_ASSETS_MB = 1024 };

void asset_destroy(void *pointer)
{
    struct asset *asset = pointer;
    for (int i = 0; i < 3; i++)
        lookup_unref(asset->tables[i]);
    lookup_unref(asset->cube.brightness);
    g_free(asset);
}

static double table_bytes(const struct lookup *table)
{
    double triangles = table->surface ? table->surface->triangles->len : 0;
    return (double)sizeof(float) * table->shape[0] * table->shape[1] * table->shape[2] +
           triangles * sizeof(struct triangle);
}

static bool has_room(const struct library *library, const config_setting_t *owner)
{
    double bytes = 0;
    GHashTableIter assets;
    g_hash_table_iter_init(&assets, library->assets);
    for (void *pointer; g_hash_table_iter_next(&assets, NULL, &pointer);) {
        const struct asset *asset = pointer;
        bytes += table_bytes(asset->cube.brightness);
        for (int i = 0; i < 3; i++)
            bytes += table_bytes(asset->tables[i]);
    }
    return bytes <= MOST_ASSETS_MB * 0x1p20 ||
           config_fault(library->file, owner, "the images, cubes and surfaces before this one take more than %d MB",
                        MOST_ASSETS_MB);
}

bool asset_find(struct library *library, const config_setting_t *owner, struct asset **found)
{
    if ((*found = g_hash_table_lookup(library->assets, owner)))
        return false;
    struct lookup *zero = lookup_create((int[]){1, 1, 1}, g_new0(float, 1));
    struct transform same = transform_identity();
    *found = g_new(struct asset, 1);
    **found = (struct asset){{lookup_ref(zero), lookup_ref(zero), lookup_ref(zero)}, same, {.brightness = zero, same}};
    g_hash_table_insert(library->assets, (void *)owner, *found);
    return library->desc->read_cube && has_room(library, owner);
}

bool asset_load_image(struct node *node, const char *path, bool is_light, struct asset *asset)
{
    struct lookup *channels[3];
    struct error err;
    if (!image_file_read(path, is_light, channels, &err))
        return config_fault(node->form.file, form_entry(&node->form, "file"), "%s", err.message);
    for (int channel = 0; channel < 3; channel++) {
        lookup_unref(asset->tables[channel]);
        asset->tables[channel] = channels[channel];
    }
    return true;
}

slot asset_pixel(struct graph *graph, struct lookup *table, slot across, slot up)
{
    const int *shape = table->shape;
    slot at[] = {linear(graph, across, shape[0], (shape[0] - 1) / 2.0),
                 linear(graph, up, shape[1], (shape[1] - 1) / 2.0), constant(graph, 0)};
    return program_table(graph->program, table, at);
}

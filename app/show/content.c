#include "show/content.h"

#include "base/file.h"
#include "catalogue/of_mask.h"
#include "cube/align.h"
#include "cube/fits.h"
#include "cube/mask/load.h"
#include "model/model.h"
#include "model/scenery/voxelise.h"
#include "show/scene_graph.h"

const char *data_key_source(const struct data_key *key, enum role role)
{
    return role == ROLE_FIRST ? key->source : role == ROLE_SECOND ? key->ratio_with : key->mask_with;
}

struct cube *content_open_cube(const struct data_key *key, enum role role, struct cube *first, struct dataset **dataset,
                               struct progress *progress, struct error *err)
{
    struct dataset *described = dataset_read(data_key_source(key, role), err);
    if (!described)
        return NULL;
    struct dataset_open_desc desc = {
        .for_ratio = role == ROLE_SECOND, .for_mask = role == ROLE_MASK, .progress = progress};
    if (role == ROLE_FIRST || strcmp(described->source, key->source) == 0) {
        desc.hdu = key->hdu;
        desc.stokes = key->stokes;
    }
    struct cube *cube = dataset_open(described, &desc, err);
    if (cube && role != ROLE_FIRST) {
        struct cube *unaligned = cube;
        cube = cube_align(unaligned, first, role == ROLE_SECOND ? ALIGN_LINE : ALIGN_MASK, err);
        if (cube)
            cube->is_model = unaligned->is_model;
        else
            error_prefix(err, "%s%s", described->source, role == ROLE_MASK ? " is not a mask of this cube" : "");
        cube_unref(unaligned);
    }
    if (cube && dataset)
        *dataset = g_steal_pointer(&described);
    dataset_destroy(described);
    return cube;
}

static void clear_layer(void *pointer)
{
    struct layer *layer = pointer;
    dataset_destroy(layer->dataset);
    cube_unref(layer->cube);
    field_unref(layer->field);
    distribution_destroy(layer->distribution);
    scenery_destroy(layer->scenery);
    mask_unref(layer->mask);
}

size_t layer_bytes(const struct layer *layer)
{
    if (!layer->field)
        return labels_bytes(mask_original(layer->mask));
    return layer->scenery ? scenery_bytes(layer->scenery) : sizeof(uint16_t) * field_texels(layer->field);
}

size_t content_budget_voxels(const struct content *content)
{
    return (size_t)(content->key.memory_mb * 0x1p20) / sizeof(uint16_t);
}

bool content_is_overview(const struct content *content)
{
    struct region whole = cube_region(content->layers[ROLE_FIRST]->cube);
    return region_voxels(&whole) > content_budget_voxels(content);
}

enum binning content_binning(const struct content *content)
{
    return content->key.overview == OVERVIEW_MEAN ? BINNING_MEAN : BINNING_MAX;
}

struct dataset *content_find_graph(const struct data_key *key)
{
    struct dataset *dataset = dataset_read(key->source, &(struct error){0});
    if (dataset && !dataset->graph)
        g_clear_pointer(&dataset, dataset_destroy);
    return dataset;
}

/* Returns the cube that stands in for it. */
static struct cube *load_scenery(const struct content *content, struct layer *layer, struct progress *progress,
                                 struct error *err)
{
    struct plan *plan = scene_graph_read(layer->dataset, content->key.detail, progress, err);
    if (!plan)
        return NULL;
    size_t budget_bytes = content_budget_voxels(content) * sizeof(uint16_t);
    layer->scenery = scenery_voxelise(&(struct voxelise_desc){plan, budget_bytes, progress}, err);
    plan_destroy(plan);
    if (!layer->scenery) {
        error_prefix(err, "%s", layer->dataset->source);
        return NULL;
    }
    struct cube *cube = fits_cube_from_memory("", (int[]){2, 2, 2}, g_new0(float, 8), err);
    if (cube) {
        cube->is_model = layer->dataset->nature == NATURE_MODEL;
        g_ptr_array_set_size(cube->notes, 0);
    }
    return cube;
}

static bool load_mask(struct layer *layer, struct progress *progress, struct error *err)
{
    struct labels *labels = mask_load(layer->cube, progress, err);
    if (!labels)
        return error_prefix(err, "%s", layer->dataset->source);
    layer->mask = mask_create(labels, layer->cube, layer->dataset->source);
    return true;
}

static bool load_layer(struct content *content, enum role role, struct progress *progress, struct error *err)
{
    struct layer *layer = content->layers[role] = g_atomic_rc_box_new0(struct layer);
    struct cube *first = role == ROLE_FIRST ? NULL : content->layers[ROLE_FIRST]->cube;
    if (role != ROLE_FIRST && content_scenery(content))
        return error_set(err, "%s is a scene of volumes, so it takes no mask or second cube", content->key.source);
    layer->dataset = role == ROLE_FIRST ? content_find_graph(&content->key) : NULL;
    layer->cube = layer->dataset ? load_scenery(content, layer, progress, err)
                                 : content_open_cube(&content->key, role, first, &layer->dataset, progress, err);
    if (!layer->cube)
        return false;
    if (role == ROLE_MASK)
        return load_mask(layer, progress, err);
    if (role == ROLE_FIRST && !layer->scenery)
        layer->mask = mask_create(labels_finish(labels_begin(layer->cube->shape)), layer->cube, layer->dataset->source);
    if (content->lacks_voxels)
        return true;
    struct field_desc desc = {.cube = layer->cube, .binning = content_binning(content), .progress = progress};
    /* The rest of the budget is for regions at full resolution. */
    if (content_is_overview(content))
        field_choose_bins(layer->cube->shape, content_budget_voxels(content) / 3, desc.bin);
    if (!field_load(&desc, &layer->field, &layer->distribution, err))
        return false;
    return layer->distribution->count || error_set(err, "%s: every voxel is blank%s", layer->dataset->source,
                                                   first ? " where the cubes overlap" : "");
}

static bool layer_is_unchanged(const struct data_key *key, const struct data_key *before, enum role role)
{
    struct data_key relevant = *before;
    g_strlcpy(relevant.ratio_with, key->ratio_with, SOURCE_BYTES);
    g_strlcpy(relevant.mask_with, key->mask_with, SOURCE_BYTES);
    g_strlcpy(relevant.catalogue_with, key->catalogue_with, SOURCE_BYTES);
    return data_key_equal(key, &relevant) && strcmp(data_key_source(key, role), data_key_source(before, role)) == 0;
}

struct catalogue *content_open_catalogue(const struct data_key *key, const struct cube *first, struct error *err)
{
    const char *name = key->catalogue_with;
    if (model_kind(name) != MODEL_TABLE)
        return catalogue_load(name, first, err);
    g_autofree char *text = model_generate_table(&(struct model_desc){.name = name}, err);
    return text ? catalogue_parse(name, text, strlen(text), first, err) : NULL;
}

static bool load_catalogue(struct content *content, const struct content *donor, struct error *err)
{
    const struct data_key *key = &content->key;
    if (!*key->catalogue_with)
        return true;
    if (content_scenery(content))
        return error_set(err, "%s is a scene of volumes, so it takes no catalogue", key->source);
    bool is_unchanged = donor && donor->layers[ROLE_FIRST] == content->layers[ROLE_FIRST] &&
                        strcmp(donor->key.catalogue_with, key->catalogue_with) == 0;
    content->catalogue = is_unchanged ? catalogue_ref(donor->catalogue)
                                      : content_open_catalogue(key, content->layers[ROLE_FIRST]->cube, err);
    return content->catalogue != NULL;
}

static struct content *load(struct content *wanted, const struct content *donor, struct progress *progress,
                            struct error *err)
{
    struct content *content = g_atomic_rc_box_dup(sizeof *wanted, wanted);
    const struct data_key *key = &content->key;
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        if (role != ROLE_FIRST && !*data_key_source(key, role))
            continue;
        if (donor && layer_is_unchanged(key, &donor->key, role)) {
            content->layers[role] = g_atomic_rc_box_acquire(donor->layers[role]);
        } else if (!load_layer(content, role, progress, err)) {
            content_unref(content);
            return NULL;
        }
    }
    if (!load_catalogue(content, donor, err))
        g_clear_pointer(&content, content_unref);
    return content;
}

struct content *content_load(const struct data_key *key, const struct content *donor, struct progress *progress,
                             struct error *err)
{
    return load(&(struct content){.key = *key}, donor, progress, err);
}

struct content *content_load_without_voxels(const struct data_key *key, struct error *err)
{
    return load(&(struct content){.key = *key, .lacks_voxels = true}, NULL, NULL, err);
}

struct content *content_ref(struct content *content)
{
    return g_atomic_rc_box_acquire(content);
}

static void clear_content(void *pointer)
{
    struct content *content = pointer;
    catalogue_unref(content->catalogue);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (content->layers[role])
            g_atomic_rc_box_release_full(content->layers[role], clear_layer);
}

void content_unref(struct content *content)
{
    if (content)
        g_atomic_rc_box_release_full(content, clear_content);
}

struct labels *content_labels(const struct content *content)
{
    struct mask_state state = content_mask(content) ? mask_state(content_mask(content)) : (struct mask_state){0};
    if (!content->layers[ROLE_MASK] && state.revision == 0)
        g_clear_pointer(&state.labels, labels_unref);
    return state.labels;
}

int content_mask_revision(const struct content *content)
{
    struct mask_state state = content_mask(content) ? mask_state(content_mask(content)) : (struct mask_state){0};
    labels_unref(state.labels);
    return state.revision;
}

int64_t content_mask_id(const struct content *content, const struct labels *labels, int64_t id)
{
    int row = content->catalogue && id ? catalogue_find(content->catalogue, id) : -1;
    if (row < 0)
        return id;
    const struct label_source *source = catalogue_source(content->catalogue, row, labels);
    return source ? source->id : 0;
}

char *content_title(const struct content *content)
{
    const struct layer *first = content->layers[ROLE_FIRST];
    if (first->dataset->title)
        return g_strdup(first->dataset->title);
    return *first->cube->object ? g_strdup(first->cube->object) : g_path_get_basename(first->dataset->source);
}

bool content_reads_file(const struct content *content, const char *path)
{
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (content->layers[role] && dataset_reads_file(content->layers[role]->dataset, path))
            return true;
    return file_same(content->key.catalogue_with, path);
}

bool look_check_files(const struct look *look, struct error *err)
{
    if (look->ratio != RATIO_OFF && !*look->data.ratio_with)
        return error_set(err, "a ratio needs a second cube: set ratio.with");
    if (look->mask != MASK_OFF && !*look->data.mask_with)
        return error_set(err, "a mask needs a file: set mask.with");
    return true;
}

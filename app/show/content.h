/* The data that a look names, opened and read. Any thread may share it, and but for edits to its mask it never
 * changes once loaded. */
#pragma once

#include "catalogue/catalogue.h"
#include "cube/field.h"
#include "cube/mask/mask.h"
#include "model/scenery/scenery.h"
#include "show/dataset.h"

/* The second cube and the mask are resampled onto the first cube's grid. */
enum role { ROLE_FIRST, ROLE_SECOND, ROLE_MASK, ROLE_COUNT };

struct layer {
    struct dataset *dataset;
    struct cube *cube;
    struct field *field; /* the whole cube, or an overview if that would not fit the memory budget */
    struct distribution *distribution;
    /* A mask's layer has this in place of those two. A first cube has an empty one, to paint where there is no file. */
    struct mask *mask;
    /* Where the dataset is a scene graph, else NULL. Only a first layer can have it, and is then the only layer.
     * Its cube is a few voxels of zero, so that whatever asks about the cube needs no special case. */
    struct scenery *scenery;
};

struct content {
    struct data_key key;
    struct layer *layers[ROLE_COUNT]; /* NULL where the key names none */
    struct catalogue *catalogue;      /* likewise */
    bool lacks_voxels;                /* its layers have no fields, so it cannot be drawn */
};

/* NULL where the content is a cube. */
static inline const struct scenery *content_scenery(const struct content *content)
{
    return content->layers[ROLE_FIRST]->scenery;
}

/* NULL for a scene of volumes. */
static inline struct mask *content_mask(const struct content *content)
{
    return content->layers[content->layers[ROLE_MASK] ? ROLE_MASK : ROLE_FIRST]->mask;
}

/* The mask as it has been edited, or NULL if there is neither a file nor an edit. The caller owns a reference. */
struct labels *content_labels(const struct content *content);
int content_mask_revision(const struct content *content);
/* The id that a catalogue's source has in these labels, or 0: a cubelet's mask holds 1 whatever the catalogue says. */
int64_t content_mask_id(const struct content *content, const struct labels *labels, int64_t id);

/* Empty where the key names none. */
const char *data_key_source(const struct data_key *key, enum role role);

/* Opens one of the key's cubes without reading its voxels. `first` is NULL for ROLE_FIRST.
 * The caller owns the result, and *dataset if that is not NULL. */
struct cube *content_open_cube(const struct data_key *key, enum role role, struct cube *first, struct dataset **dataset,
                               struct progress *progress, struct error *err);

/* Reads the catalogue that the key names, and places it in the first cube. The caller owns the result. */
struct catalogue *content_open_catalogue(const struct data_key *key, const struct cube *first, struct error *err);

/* The key's dataset if it is a scene graph, which the caller then owns. Otherwise NULL, also if it cannot be read. */
struct dataset *content_find_graph(const struct data_key *key);

/* Shares with `donor`, which may be NULL, the layers that have not changed. NULL on failure. */
struct content *content_load(const struct data_key *key, const struct content *donor, struct progress *progress,
                             struct error *err);
struct content *content_load_without_voxels(const struct data_key *key, struct error *err);
struct content *content_ref(struct content *content);
void content_unref(struct content *content); /* Accepts NULL. */

/* What a layer's voxels take. */
size_t layer_bytes(const struct layer *layer);

/* Whether the cube is too large for the memory budget, so that its fields are binned. */
bool content_is_overview(const struct content *content);
size_t content_budget_voxels(const struct content *content);
enum binning content_binning(const struct content *content);

/* The dataset's title, else the object's name, else the file's. The caller frees it. */
char *content_title(const struct content *content);
/* Whether the file is one that this content was read from. */
bool content_reads_file(const struct content *content, const char *path);

/* Fails if the look asks for a ratio or a mask and names no file for it. */
bool look_check_files(const struct look *look, struct error *err);

/* vitrine model */
#include "model/model.h"
#include "base/file.h"
#include "cli/options.h"
#include "cube/align.h"
#include "cube/fits.h"
#include "cube/mask/load.h"

static bool write_table(const struct model_desc *desc, const char *path, struct error *err)
{
    g_autofree char *text = model_generate_table(desc, err);
    return text && file_replace(path, text, strlen(text), err);
}

static bool write_ids(struct cube *mask, const char *path, struct error *err)
{
    struct cube *aligned = cube_align(mask, mask, ALIGN_MASK, err);
    struct labels *labels = aligned ? mask_load(aligned, NULL, err) : NULL;
    cube_unref(aligned);
    bool ok = labels && fits_write_part(&(struct fits_part){.cube = mask, .labels = labels}, path, err);
    labels_unref(labels);
    return ok;
}

static bool write_cube(const struct model_desc *desc, const char *path, struct error *err)
{
    struct cube *cube = model_generate(desc, err);
    bool ok = cube && (model_kind(desc->name) == MODEL_MASK ? write_ids(cube, path, err)
                                                            : fits_write_cube(cube, path, NULL, err));
    cube_unref(cube);
    return ok;
}

bool model_run(const struct options *options, struct error *err)
{
    struct model_desc desc = {.name = options->source, .seed = options->seed};
    memcpy(desc.shape, options->shape, sizeof desc.shape);
    return (model_kind(desc.name) == MODEL_TABLE ? write_table : write_cube)(&desc, options->output, err);
}

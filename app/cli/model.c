/* vitrine model */
#include "model/model.h"
#include "base/file.h"
#include "cli/options.h"
#include "cube/fits.h"

static bool write_table(const struct model_desc *desc, const char *path, struct error *err)
{
    g_autofree char *text = model_generate_table(desc, err);
    return text && file_replace(path, text, strlen(text), err);
}

static bool write_cube(const struct model_desc *desc, const char *path, struct error *err)
{
    struct cube *cube = model_generate(desc, err);
    bool ok = cube && fits_write_cube(cube, path, NULL, err);
    cube_unref(cube);
    return ok;
}

bool model_run(const struct options *options, struct error *err)
{
    struct model_desc desc = {.name = options->source, .seed = options->seed};
    memcpy(desc.shape, options->shape, sizeof desc.shape);
    return (model_kind(desc.name) == MODEL_TABLE ? write_table : write_cube)(&desc, options->output, err);
}

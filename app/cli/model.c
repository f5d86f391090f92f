/* vitrine model */
#include "model/model.h"
#include "cli/options.h"
#include "cube/fits.h"

bool model_run(const struct options *options, struct error *err)
{
    struct model_desc desc = {.name = options->source, .seed = options->seed};
    memcpy(desc.shape, options->shape, sizeof desc.shape);
    struct cube *cube = model_generate(&desc, err);
    bool ok = cube && fits_write_cube(cube, options->output, NULL, err);
    cube_unref(cube);
    return ok;
}

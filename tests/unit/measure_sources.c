/* Prints what each source of a mask measures, a line of JSON for each: measure_sources CUBE [MASK]
 * Without a mask the whole cube is one source. */
#include "base/json_line.h"
#include "cube/align.h"
#include "cube/fits.h"
#include "cube/mask/load.h"
#include "cube/measures.h"

#include <stdio.h>

static struct labels *open_mask(const char *path, struct cube *cube, struct error *err)
{
    struct cube *mask = fits_open_cube(&(struct fits_desc){.path = path}, err);
    struct cube *aligned = mask ? cube_align(mask, cube, ALIGN_MASK, err) : NULL;
    struct labels *labels = aligned ? mask_load(aligned, NULL, err) : NULL;
    cube_unref(aligned);
    cube_unref(mask);
    return labels;
}

static bool print_sources(const struct cube *cube, const struct labels *labels, struct error *err)
{
    size_t count = 1;
    const struct label_source whole = {.bounds = cube_region(cube)};
    const struct label_source *sources = labels ? labels_sources(labels, &count) : &whole;
    for (size_t i = 0; i < count; i++) {
        struct measures *measures =
            measures_take(&(struct measures_desc){cube, labels, sources[i].id, sources[i].bounds, NULL}, err);
        if (!measures)
            return false;
        json_auto_t *json = measures_json(measures);
        json_object_set_new(json, "id", json_integer(sources[i].id));
        g_autofree char *line = json_line(json);
        puts(line);
        measures_destroy(measures);
    }
    return true;
}

int main(int count, char **arguments)
{
    if (count < 2)
        return 2;
    struct error err;
    struct cube *cube = fits_open_cube(&(struct fits_desc){.path = arguments[1]}, &err);
    struct labels *labels = cube && count > 2 ? open_mask(arguments[2], cube, &err) : NULL;
    bool ok = cube && (labels || count == 2) && print_sources(cube, labels, &err);
    labels_unref(labels);
    cube_unref(cube);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return !ok;
}

#include "cube/measures.h"

#include "base/text.h"

static json_t *numbers_json(const double *numbers, int count)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, number_json(numbers[i]));
    return list;
}

static json_t *unit_json(const char *unit)
{
    return *unit ? text_json(unit) : json_null();
}

static json_t *figures_json(const struct measures *measures)
{
    return json_pack("{sI so so so so so so so so so so}", "voxels", (json_int_t)measures->voxels, "peak",
                     number_json(measures->peak), "flux", number_json(measures->flux), "flux_unit",
                     unit_json(measures->flux_unit), "centroid", numbers_json(measures->centroid, 3), "lon",
                     number_json(measures->lon_lat[0]), "lat", number_json(measures->lon_lat[1]), "spectral",
                     number_json(measures->spectral), "w20", number_json(measures->w20), "w50",
                     number_json(measures->w50), "spectral_unit", unit_json(measures->spectral_unit));
}

json_t *measured_spectrum_json(const struct measured_spectrum *spectrum)
{
    return json_pack("{si so so so so}", "first", spectrum->first, "spectral",
                     numbers_json(spectrum->spectral, spectrum->count), "values",
                     numbers_json(spectrum->values, spectrum->count), "inside",
                     numbers_json(spectrum->inside, spectrum->count), "unit", unit_json(spectrum->unit));
}

static json_t *map_json(const struct measures *measures, int order)
{
    const struct measured_map *map = &measures->maps[order];
    json_t *values = json_array();
    for (int i = 0; i < measures->map_size[0] * measures->map_size[1]; i++)
        json_array_append_new(values, number_json(map->values[i]));
    return json_pack("{si si si s[ii] si so so so so}", "order", order, "width", measures->map_size[0], "height",
                     measures->map_size[1], "corner", measures->bounds.start[0], measures->bounds.start[1], "bin",
                     measures->map_bin, "min", number_json(map->min), "max", number_json(map->max), "unit",
                     unit_json(map->unit), "values", values);
}

json_t *measures_json(const struct measures *measures)
{
    json_t *maps = json_array();
    for (int order = 0; order < MEASURES_ORDERS; order++)
        json_array_append_new(maps, map_json(measures, order));
    return json_pack("{so so so}", "measured", figures_json(measures), "spectrum",
                     measured_spectrum_json(&measures->spectrum), "moments", maps);
}

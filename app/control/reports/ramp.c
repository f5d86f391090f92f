#include "control/reports/ramp.h"

#include "scene/colormap.h"
#include "scene/look.h"
#include "scene/setting.h"

enum { MAP_SAMPLES = 32 };

static json_t *grey_json(double level)
{
    return json_integer(0x010101 * lround(255 * level));
}

static json_t *map_color_json(const struct look *look, double t)
{
    return json_integer(colormap_packed(colormap_of_look(look), t));
}

/* As shaders/color.glsl paints a voxel. Where colour shows something other than its value, a grey is its brightness. */
static json_t *value_color_json(const struct subject *subject, double value)
{
    const struct look *look = &subject->desc.look;
    const struct tone *tone = &subject->tone;
    if (!tone_keeps(tone, value))
        return json_null();
    if (look->ratio != RATIO_OFF)
        return grey_json(0.5);
    if (look->color == COLOR_SIGMA) {
        int band = 0;
        while (band < SIGMA_BANDS - 1 && value >= tone->median + sigma_band_edges[band] * tone->grain)
            band++;
        return map_color_json(look, band / (SIGMA_BANDS - 1.0));
    }
    double u = tone_brightness(tone, look->stretch, value);
    return look->color == COLOR_INTENSITY ? map_color_json(look, u) : grey_json(u);
}

json_t *ramp_json(const struct subject *subject, const json_t *histogram)
{
    if (!subject || subject->atlas)
        return json_null();
    const struct look *look = &subject->desc.look;
    const json_t *edges = json_object_get(histogram, "edges");
    json_t *bins = json_array(), *map = json_array();
    for (size_t i = 1; i < json_array_size(edges); i++) {
        double sum = json_number_value(json_array_get(edges, i - 1)) + json_number_value(json_array_get(edges, i));
        json_array_append_new(bins, value_color_json(subject, sum / 2));
    }
    for (int i = 0; i < MAP_SAMPLES && look->color != COLOR_POSITION; i++)
        json_array_append_new(map, map_color_json(look, i / (MAP_SAMPLES - 1.0)));
    bool shows_ratio = look->ratio != RATIO_OFF && (look->color == COLOR_INTENSITY || look->color == COLOR_SIGMA);
    struct error err;
    return json_pack("{ss ss so so}", "shows",
                     shows_ratio ? "ratio" : setting_find("color", &err)->choices[look->color], "colormap",
                     colormap_names[colormap_of_look(look)], "map", map, "bins", bins);
}

// From a sample to a colour. Colours are sRGB-encoded, as the colour map lists them.

layout(binding = 5) uniform sampler1D colormap;
HELD(vec2, brightness_ramp);
HELD(vec3, box_scale);
HELD(vec3, box_offset); // to (px, py, pd)
uniform float band_edges[SIGMA_BANDS - 1];

float brightness_of(float value)
{
    float u = clamp(value * brightness_ramp.x + brightness_ramp.y, 0, 1);
#if STRETCH == STRETCH_SQRT
    return sqrt(u);
#elif STRETCH == STRETCH_SQUARE
    return u * u;
#elif STRETCH == STRETCH_LOG
    return log2(1 + 1000 * u) / log2(1001.0);
#elif STRETCH == STRETCH_ASINH
    return asinh(10 * u) / asinh(10.0);
#else
    return u;
#endif
}

vec3 colormap_at(float t)
{
    return IS_GRAY != 0 ? vec3(t) : texelFetch(colormap, int(t * (COLORMAP_ENTRIES - 1) + 0.5), 0).rgb;
}

vec3 color_of(float value, float u, vec3 point)
{
    vec3 in_box = clamp(point * box_scale + box_offset, 0, 1);
#if MASK == MASK_SOURCES
    vec3 color = source_color(code_at(point), point);
    return mix(color, sqrt(color), u);
#elif COLOR == COLOR_VELOCITY
    return colormap_at(in_box.z);
#elif COLOR == COLOR_POSITION
    return in_box.zyx;
#elif COLOR == COLOR_SIGMA && RATIO == RATIO_OFF
    float band = 0;
    for (int i = 0; i < SIGMA_BANDS - 1; i++)
        band += step(band_edges[i], value);
    return colormap_at(band / (SIGMA_BANDS - 1));
#else
    return colormap_at(u);
#endif
}

// One sample standing for a whole ray. Where colour shows a place, only opacity is left to show brightness.
vec4 paint(float value, vec3 point)
{
    float u = brightness_of(value);
    bool shows_place = COLOR == COLOR_VELOCITY || COLOR == COLOR_POSITION;
    return vec4(color_of(value, u, point), 1) * (shows_place && OPAQUE == 0 ? u : 1);
}

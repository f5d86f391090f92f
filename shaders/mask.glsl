// The mask (render/volume/stencil.h): which samples it keeps, and the colours of its sources.

layout(binding = 4) uniform sampler3D mask_nearest;
// The source in hand: its code, or -1, and its bounds, which tell it from others with that code.
HELD(float, hand_code);
HELD(vec3, hand_low);
HELD(vec3, hand_high);

// Negative outside the mask.
float code_at(vec3 point)
{
    return round(textureLod(mask_nearest, texture_position(point), 0).x * 65535) - STENCIL_FIRST_CODE;
}

bool mask_keeps(vec3 point)
{
#if MASK == MASK_OFF || MASK == MASK_OUTLINE
    return true;
#else
    return textureLod(mask_nearest, texture_position(point), 0).x > 0 != (MASK == MASK_OUTSIDE);
#endif
}

bool is_in_hand(float code, vec3 point)
{
    return code == hand_code && all(greaterThanEqual(point, hand_low)) && all(lessThanEqual(point, hand_high));
}

// Steps of the golden ratio round the colour wheel keep sources with nearby ids far apart.
vec3 source_hue(float code)
{
    vec3 wheel = clamp(abs(fract(code * 0.618034 + vec3(0, 2, 1) / 3) * 6 - 3) - 1, 0, 1);
    wheel = wheel * wheel * (3 - 2 * wheel);
    // Blue is dark by nature, so it gets more white.
    return mix(wheel, vec3(1), 0.42 - 0.22 * dot(wheel, vec3(0.3, 0.6, 0.1)));
}

// Beside a source in hand, the others are dull. Where there is no source it is grey.
vec3 source_color(float code, vec3 point)
{
    vec3 hue = code < 0 ? vec3(0.6) : source_hue(code);
    return hand_code < 0 || is_in_hand(code, point) ? hue : 0.22 * hue + 0.2;
}

// The line that outlines a source.
vec3 source_ink(float code, vec3 point)
{
    return is_in_hand(code, point) ? vec3(1) : source_hue(code);
}

// A slice plane's colour, with the mask marked on it voxel for voxel. Lines are `line` texels wide.
vec3 mask_on_plane(vec3 color, vec3 point, vec3 normal, float line)
{
#if MASK == MASK_ONLY || MASK == MASK_OUTLINE
    float code = code_at(point);
    if (MASK == MASK_ONLY || code < 0)
        return code >= 0 ? source_color(code, point) : MASK == MASK_ONLY ? vec3(0) : color;
    vec3 across = normalize(cross(normal, abs(normal.x) < 0.9 * length(normal) ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    vec3 along = normalize(cross(normal, across));
    bool is_edge = false;
    for (int i = 0; i < 4; i++)
        is_edge = is_edge || code_at(point + line * (across * (i % 2 * 2 - 1) + along * (i / 2 * 2 - 1))) != code;
    return mix(color, source_ink(code, point), is_edge ? 0.9 : 0.1);
#else
    return color;
#endif
}

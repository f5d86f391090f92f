// Between places in a view and in its cast, each from 0 to 1. Below 1, `fovea` spends the rays on the middle.

uniform float fovea;

vec2 view_from_cast(vec2 in_cast)
{
    vec2 offset = 2 * in_cast - 1;
    return 0.5 + 0.5 * fovea * offset / (1 - (1 - fovea) * abs(offset));
}

vec2 cast_from_view(vec2 in_view)
{
    vec2 offset = 2 * in_view - 1;
    return 0.5 + 0.5 * offset / (fovea + (1 - fovea) * abs(offset));
}

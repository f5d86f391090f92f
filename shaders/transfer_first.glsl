// The first kept sample, flat or as a shaded surface. The state is (its value, its depth in metres, its shade, 1).

void transfer_add(inout vec4 state, Ray ray, float path, Sample gas, float voxels)
{
    if (gas.kept)
        state = vec4(gas.value, path * ray.metres, 1, 1);
}

bool transfer_is_done(vec4 state)
{
    return state.w != 0;
}

#if TRANSFER == TRANSFER_SURFACE
#define TRANSFER_POLISHES
void transfer_polish(inout vec4 state, Ray ray)
{
    float inside = state.y / ray.metres, outside = max(inside - STEP, ray.enter);
    for (uint left = 31u; left != 0u; left >>= 1) {
        float middle = (inside + outside) / 2;
        vec3 point = ray_point(ray, middle);
        if (filter_reading(smoothed_at(point, ray.direction), point).kept)
            inside = middle;
        else
            outside = middle;
    }
    vec3 point = ray_point(ray, inside), gradient = vec3(0);
    for (vec3 axis = vec3(1, 0, 0); axis != vec3(0); axis = vec3(0, axis.xy))
        gradient += axis * (smoothed_at(point + 0.5 * axis, ray.direction).x - smoothed_at(point - 0.5 * axis, ray.direction).x);
    state.yz = vec2(inside * ray.metres, shade_of(gradient / max(length(gradient), 1e-30), ray));
}
#endif

vec4 transfer_color(vec4 state, Ray ray, inout float depth_m)
{
    depth_m = state.y;
    // A surface has one value all over, so it takes one bright colour from the map.
    float u = TRANSFER == TRANSFER_SURFACE && RATIO == RATIO_OFF ? 0.8 : brightness_of(state.x);
    return vec4(color_of(state.x, u, ray_point(ray, state.y / ray.metres)) * state.z, state.w) * fade_at(state.y);
}

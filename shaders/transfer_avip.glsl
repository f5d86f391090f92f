// Emission and absorption, front to back. The state is a premultiplied colour.

HELD(float, opacity);

void transfer_add(inout vec4 state, Ray ray, float path, Sample gas, float voxels)
{
    float u = brightness_of(gas.value);
    float alpha = gas.kept ? min(1, opacity * u) * fade_at(path * ray.metres) : 0;
    if (voxels != 1)
        alpha = 1 - pow(max(1 - alpha, 1e-30), voxels);
    state += vec4(color_of(gas.value, u, ray_point(ray, path)), 1) * (alpha * (1 - state.a));
}

bool transfer_is_done(vec4 state)
{
    return state.a >= 0.99;
}

vec4 transfer_color(vec4 state, Ray ray, inout float depth_m)
{
    return state;
}

// The mean of the kept samples. The state is the sums of (value, brightness * depth, brightness, path).

void transfer_add(inout vec4 state, Ray ray, float path, Sample gas, float voxels)
{
    float depth_m = path * ray.metres;
    // The small floor gives a place to a ray whose samples are all black.
    float u = brightness_of(gas.value) + 1e-6;
    if (gas.kept)
        state += vec4(gas.value, u * depth_m, u, 1) * voxels * fade_at(depth_m);
}

bool transfer_is_done(vec4 state)
{
    return false;
}

vec4 transfer_color(vec4 state, Ray ray, inout float depth_m)
{
    if (state.w <= 0)
        return vec4(0);
    depth_m = state.y / state.z;
    return paint(state.x / state.w, ray_point(ray, depth_m / ray.metres)) * fade_at(depth_m);
}

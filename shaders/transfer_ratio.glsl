// One ratio for the whole ray: of the two cubes' sums with WEIGHS_PATH, else of their maxima.
// The state is (the first cube's, the second's, depth in metres weighted by the first, 1 once a sample was kept).

void transfer_add(inout vec4 state, Ray ray, float path, Sample gas, float voxels)
{
    if (!gas.kept)
        return;
    vec3 terms = vec3(gas.pair, gas.pair.x * path * ray.metres);
    if (WEIGHS_PATH != 0) {
        state.xyz += terms * voxels;
    } else {
        state.y = state.w == 0 ? terms.y : max(state.y, terms.y);
        state.xz = terms.x > state.x ? terms.xz : state.xz;
    }
    state.w = 1;
}

bool transfer_is_done(vec4 state)
{
    return false;
}

vec4 transfer_color(vec4 state, Ray ray, inout float depth_m)
{
    if (state.x <= 0)
        return vec4(0);
    depth_m = state.z / state.x;
    return paint(state.y / state.x, ray_point(ray, depth_m / ray.metres)) * fade_at(depth_m);
}

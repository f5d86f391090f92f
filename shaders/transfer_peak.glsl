// The highest sample, or the lowest. The state is (its rank, its depth in metres, unused, 1 once there is one).

HELD(float, black_level);

const float RANK_SIGN = TRANSFER == TRANSFER_MIN ? -1.0 : 1.0;

void transfer_add(inout vec4 state, Ray ray, float path, Sample gas, float voxels)
{
    float depth_m = path * ray.metres, rank = RANK_SIGN * gas.value;
#if FADES && TRANSFER == TRANSFER_MIP
    rank -= (1 - fade_at(depth_m)) * max(rank - black_level, 0);
#endif
    if (gas.kept && (rank > state.x || state.w == 0))
        state.xyw = vec3(rank, depth_m, 1);
}

// Once the peak is white, a higher one would look the same, unless colour shows where it is.
bool transfer_is_done(vec4 state)
{
    return TRANSFER == TRANSFER_MIP && COLOR == COLOR_INTENSITY && FADES == 0 && RATIO == RATIO_OFF && state.w != 0 &&
           state.x * brightness_ramp.x + brightness_ramp.y >= 1;
}

#if SEEKS_PEAKS
// Interpolated values peak where a ray crosses a plane of voxels. Samples already fall on each channel's plane;
// this tries the sky planes on either side of the best one, so that thin features neither band nor shimmer.
#define TRANSFER_POLISHES
void transfer_polish(inout vec4 state, Ray ray)
{
    float best = state.y / ray.metres;
    vec3 point = ray_point(ray, best);
    vec4 moves = (floor(point.xyxy) + vec4(0, 0, 1, 1) - point.xyxy) * ray.inverse.xyxy;
    uint left = 15u;
    do {
        float path = best + moves.x;
        vec3 crossing = ray_point(ray, path);
        if (abs(moves.x) <= 1 && path >= ray.enter && path <= ray.leave)
            transfer_add(state, ray, path, filter_reading(read_at(crossing), crossing), 1);
        moves = moves.yzwx;
    } while ((left >>= 1) != 0u);
}
#endif

vec4 transfer_color(vec4 state, Ray ray, inout float depth_m)
{
    depth_m = state.y;
    return paint(RANK_SIGN * state.x, ray_point(ray, state.y / ray.metres)) * state.w * fade_at(state.y);
}

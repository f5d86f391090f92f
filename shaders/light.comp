// Lights the aerosols: one texel of the shadows or of the glows (render/scenery/lighting.h) for each invocation.

#include "held.glsl"
#include "sweep.glsl"
#include "line.glsl"
#include "scenery_depth.glsl"
#include "scenery_lights.glsl"

layout(binding = LIST_UNIT) uniform isamplerBuffer cells;
layout(binding = 0) uniform writeonly image3D map;
uniform ivec3 slot_grid;

#if IS_GLOW
const int SIDE = GLOW_SIDE;

// Each light is looked for both ways. The sky is looked at straight down, and in four directions above the horizon.
const int SKY_RAYS = 5;
const vec3 SKY_DIRECTIONS[SKY_RAYS] = {vec3(0, -1, 0), vec3(0.6, 0.53, 0.6), vec3(-0.6, 0.53, 0.6),
                                       vec3(0.6, 0.53, -0.6), vec3(-0.6, 0.53, -0.6)};
// Past this many transport depths, more makes little difference.
const float MOST_TRANSPORT = 12;

// The two-stream approximation to a column of cloud, from its depths: how much it resists light that is diffusing
// through it, and how many times that light is absorbed by a factor e.
struct Column {
    vec3 resistance, absorption;
    float direct;
};

Column column_of(vec4 depth, float anisotropy)
{
    vec3 transport = depth.a - anisotropy * depth.rgb, absorbed = max(depth.a - depth.rgb, 0);
    vec3 absorption = max(min(sqrt(3 * absorbed * transport), depth.a), 1e-3);
    vec3 resistance = 0.75 * (1 - anisotropy) * depth.rgb * (1 - exp(-absorption)) / absorption;
    return Column(resistance, absorption - 1e-3, exp(-depth.a));
}

// The mean radiance of the scattered light, and in alpha how much of it the cloud here throws back.
vec4 light_texel(vec3 point, float anisotropy)
{
    vec4 glow = vec4(0);
    Column before;
    int rays = 2 * LIGHTS + (sky_zenith + sky_horizon + sky_ground != vec3(0) ? SKY_RAYS : 0);
    for (int i = 0; i < rays; i++) {
        bool is_sky = i >= 2 * LIGHTS;
        Light light = light_at(i / 2, point);
        vec3 direction = is_sky ? normalize(SKY_DIRECTIONS[max(i - 2 * LIGHTS, 0)]) : light.toward * (1 - 2 * (i & 1));
        float most = MOST_TRANSPORT / (1 - max(anisotropy, 0)) * (is_sky ? 0.5 : 1);
        Column column = column_of(optical_depth(point, direction, is_sky || (i & 1) != 0 ? 1e20 : light.distance, most),
                                  anisotropy);
        if (is_sky) {
            float share = direction.y < 0 ? 0.5 : 0.125;
            glow.rgb += share * sky_toward(direction) * exp(-column.absorption) / (1 + column.resistance);
        } else if ((i & 1) != 0) {
            vec3 whole = 1 + before.resistance + column.resistance;
            vec3 streams = (1 + 2 * column.resistance) / whole * exp(-before.absorption);
            glow.rgb += light.irradiance * max(streams - before.direct, 0) * (GLOW_SHARE / (2 * PI));
            // What is absorbed on the way here is gone, however softly the shadows are stored.
            vec3 kept = exp(-before.absorption * (1 - 1 / SHADOW_DEPTH));
            glow.a += dot((1 - 1 / whole) * kept, vec3(1.0 / 3)) / max(LIGHTS, 1);
        }
        before = column;
    }
    return glow;
}
#else
const int SIDE = SHADOW_SIDE;

vec4 light_texel(vec3 point, float anisotropy)
{
    const float MOST_DEPTH = 5 * SHADOW_DEPTH;
    vec4 shadows = vec4(0);
    for (int i = 0; i < LIGHTS; i++) {
        Light light = light_at(i, point);
        float depth = optical_depth(point, light.toward, light.distance, MOST_DEPTH).a;
        shadows += vec4(equal(ivec4(i), ivec4(0, 1, 2, 3))) * (depth < MOST_DEPTH ? exp(-depth / SHADOW_DEPTH) : 0);
    }
    return shadows;
}
#endif

void main()
{
    int item;
    if (!sweep_item(item))
        return;
    int slot = item / (SIDE * SIDE * SIDE);
    ivec3 texel = grid_cell(item - slot * SIDE * SIDE * SIDE, ivec3(SIDE));
    ivec2 cell = texelFetch(cells, slot).xy;
    Volume volume = volume_of(cell.x);
    vec3 voxel = (grid_cell(cell.y, volume.pages / 2) + texel / (SIDE - 1.0)) * BRICK_CELLS;
    // Just inside, or a ray along a face would miss the volume.
    vec3 point = volume.origin + inverse(volume.to_voxel) * min(voxel, volume.shape - 0.55);
    imageStore(map, grid_cell(slot, slot_grid) * SIDE + texel, min(light_texel(point, volume.anisotropy), 65000));
}

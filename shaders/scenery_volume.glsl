// One of a scenery's volumes, as a ray crosses it. Paths are in scene units.

layout(binding = BRICKS_UNIT) uniform sampler3D bricks;
layout(binding = PAGES_UNIT) uniform usamplerBuffer pages;
layout(binding = VOLUMES_UNIT) uniform isamplerBuffer volumes;
HELD(vec3, slot_size);
HELD(float, step_length);
// Rays start near this point of the scene. As two floats it stays exact beside a speck that is far from the centre.
HELD(vec3, coarse_origin);
HELD(vec3, rest_of_origin);

vec3 from_origin(vec3 coarse, vec3 rest)
{
    precise vec3 point = (coarse - coarse_origin) + (rest - rest_of_origin);
    return point;
}

struct Volume {
    mat3 to_voxel;
    vec3 origin; // of its first voxel
    ivec3 shape, grid;
    int first_page;
    float scale, anisotropy;
    bool is_aerosol;
};

Volume volume_of(int number)
{
    vec4 x = intBitsToFloat(texelFetch(volumes, 6 * number)), y = intBitsToFloat(texelFetch(volumes, 6 * number + 1));
    vec4 z = intBitsToFloat(texelFetch(volumes, 6 * number + 2));
    vec4 rest = intBitsToFloat(texelFetch(volumes, 6 * number + 3));
    ivec4 shape = texelFetch(volumes, 6 * number + 4);
    vec2 medium = intBitsToFloat(texelFetch(volumes, 6 * number + 5).xy);
    return Volume(mat3(x.xyz, y.xyz, z.xyz), from_origin(vec3(x.w, y.w, z.w), rest.xyz), shape.xyz,
                  (shape.xyz + BRICK_CELLS - 1) / BRICK_CELLS, shape.w, rest.w, medium.y, medium.x != 0);
}

// Step i runs from path i * step to (i + 1) * step, and is sampled in the middle of its part inside the volume. That
// depends on no other volume, so none can leave a seam in this one.
struct Crossing {
    Volume volume;
    Ray ray; // in voxels, with the same paths as the ray in the scene
    vec3 last_voxel;
    float step, steps_per_path;
};

Crossing crossing_of(Ray ray, int number)
{
    Volume volume = volume_of(number);
    ray.origin = volume.to_voxel * (ray.origin - volume.origin);
    ray.direction = volume.to_voxel * ray.direction;
    ray.inverse = inverse_of(ray.direction);
    vec2 span = ray_span(ray, vec3(-0.5), volume.shape - 0.5);
    ray.enter = max(ray.enter, span.x);
    ray.leave = min(ray.leave, span.y);
    // From very far away, a float cannot tell one voxel from the next.
    float step = max(step_length * inversesqrt(dot(ray.direction, ray.direction)), ray.leave * 1e-6);
    return Crossing(volume, ray, volume.shape - 1, step, 1 / step);
}

struct Site {
    float path;
    vec3 brick, within; // `within` runs from 0 to 1
    uint page;          // render/scenery/pages.h
};

Site site_of(Crossing crossing, float index)
{
    Site site;
    Ray ray = crossing.ray;
    site.path = (max(index * crossing.step, ray.enter) + min((index + 1) * crossing.step, ray.leave)) / 2;
    vec3 bricks = clamp(ray_point(ray, site.path), vec3(0), crossing.last_voxel) / BRICK_CELLS;
    ivec3 cell = ivec3(bricks), grid = crossing.volume.grid;
    site.brick = cell;
    site.within = bricks - site.brick;
    site.page = texelFetch(pages, crossing.volume.first_page + (cell.z * grid.y + cell.y) * grid.x + cell.x).x;
    return site;
}

bool has_brick(Site site)
{
    return site.page >> 24 != 0u;
}

bool is_empty(Site site)
{
    vec3 bits = mix(vec3(1), vec3(2, 4, 16), greaterThanEqual(site.within, vec3(0.5)));
    return (site.page >> 24 & uint(int(bits.x * bits.y * bits.z))) == 0u;
}

// The first step that may hold anything, after one that is empty.
float index_past(Crossing crossing, Site site, float index)
{
    Ray ray = crossing.ray;
    vec3 centre = site.brick + (has_brick(site) ? 0.25 + 0.5 * step(0.5, site.within) : vec3(0.5));
    float radius = has_brick(site) ? 0.25 : int(site.page) - 0.5;
    vec3 paths = (centre * BRICK_CELLS - ray.origin) * ray.inverse + radius * BRICK_CELLS * abs(ray.inverse);
    float path = min(min(paths.x, paths.y), min(paths.z, ray.leave));
    return max(index + 1, ceil(path * crossing.steps_per_path - 0.51));
}

// In a texture whose slots have `side` texels along each axis, and take up `size` of it.
vec3 place_in_slots(Site site, vec3 size, int side)
{
    uint page = has_brick(site) ? site.page : 0u;
    vec3 slot = vec3(ivec3(uvec3(page, page >> 8, page >> 16) & 255u));
    return (slot + (site.within * (side - 1) + 0.5) / side) * size;
}

// What is emitted or scattered, and the extinction, for each unit of path.
vec4 medium_at(Crossing crossing, Site site)
{
    return textureLod(bricks, place_in_slots(site, slot_size, BRICK_CELLS + 1), 0) * crossing.volume.scale;
}

// In ordinary compositing, whose `occlusion` is 1, gas is as opaque as it is emissive.
float extinction_of(vec4 gas, float occlusion)
{
    return max(gas.a, occlusion * max(gas.r, max(gas.g, gas.b)));
}

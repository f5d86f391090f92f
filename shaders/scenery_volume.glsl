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
    ivec3 shape, pages;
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
                  (shape.xyz + BRICK_CELLS - 1) / BRICK_CELLS * 2, shape.w, rest.w, medium.y, medium.x != 0);
}

// Step i runs from path i * step to (i + 1) * step, and is sampled in its middle. That depends on no other volume, so
// none can leave a seam in this one.
struct Crossing {
    Volume volume;
    float enter, leave, step, steps_per_path;
    vec3 first, stride, inverse; // step i is sampled at first + i * stride; in octants, two to a page
    vec3 last;                   // the last voxel's centre
    uint reach_shift;            // where an empty page has the reach for this heading
};

const float OCTANTS_PER_VOXEL = 4.0 / BRICK_CELLS;

Crossing crossing_of(Ray ray, int number)
{
    Volume volume = volume_of(number);
    ray.origin = volume.to_voxel * (ray.origin - volume.origin);
    ray.direction = volume.to_voxel * ray.direction;
    ray.inverse = inverse_of(ray.direction);
    vec2 span = ray_span(ray, vec3(-0.5), volume.shape - 0.5);
    span = vec2(max(span.x, ray.enter), min(span.y, ray.leave));
    // From very far away, a float cannot tell one voxel from the next.
    float step = max(step_length * inversesqrt(dot(ray.direction, ray.direction)), span.y * 1e-6), per_path = 1 / step;
    uvec3 backward = uvec3(lessThan(ray.inverse, vec3(0)));
    return Crossing(volume, span.x, span.y, step, per_path, ray_point(ray, step / 2) * OCTANTS_PER_VOXEL,
                    ray.direction * (step * OCTANTS_PER_VOXEL), ray.inverse * (per_path / OCTANTS_PER_VOXEL),
                    (volume.shape - 1) * OCTANTS_PER_VOXEL,
                    3u * backward.x + 6u * backward.y + 12u * backward.z);
}

struct Site {
    float index;
    vec3 point; // in octants
    uint page;  // render/scenery/pages.h
};

Site site_of(Crossing crossing, float index)
{
    vec3 point = clamp(crossing.first + index * crossing.stride, vec3(0), crossing.last);
    ivec3 cell = ivec3(point) >> 1, grid = crossing.volume.pages;
    int page = crossing.volume.first_page + cell.x + cell.y * grid.x + cell.z * (grid.x * grid.y);
    return Site(index, point, texelFetch(pages, page).x);
}

float path_of(Crossing crossing, Site site)
{
    return (site.index + 0.5) * crossing.step;
}

bool has_brick(Site site)
{
    return site.page >> 24 != 0u;
}

bool is_empty(Site site)
{
    ivec3 octant = ivec3(site.point) & 1;
    return (site.page & 0x1000000u << (octant.x | octant.y << 1 | octant.z << 2)) == 0u;
}

// Of a page that has no brick.
uint reach_code(Crossing crossing, Site site)
{
    return site.page >> crossing.reach_shift & 7u;
}

bool is_in_wide_gap(Crossing crossing, Site site)
{
    return !has_brick(site) && reach_code(crossing, site) != 0u;
}

// The first step that may hold anything, after one that is empty.
float index_past(Crossing crossing, Site site)
{
    vec3 centre = mix(2 * floor(site.point / 2) + 1, floor(site.point) + 0.5, bvec3(has_brick(site)));
    float code = int(reach_code(crossing, site)), radius = mix(2 * code * code + 1, 0.5, has_brick(site));
    vec3 steps = (centre - crossing.first) * crossing.inverse - 0.01 + radius * abs(crossing.inverse);
    return max(site.index + 1, ceil(min(steps.x, min(steps.y, steps.z))));
}

// In a texture whose slots have `side` texels along each axis, and take up `size` of it.
vec3 place_in_slots(Site site, vec3 size, int side)
{
    uint page = has_brick(site) ? site.page : 0u;
    vec3 slot = vec3(ivec3(uvec3(page, page >> 8, page >> 16) & 255u));
    return (slot + fract(site.point / 4) * ((side - 1.0) / side) + 0.5 / side) * size;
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

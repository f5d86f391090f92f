// The surfaces of the mask's sources: glassy outlines, or lit solids for the mask alone.

layout(binding = STENCIL_UNIT) uniform sampler3D mask_linear;
layout(binding = SHELL_TILES_UNIT) uniform usamplerBuffer shell_tile_masks;
uniform bool has_shell_tiles;

// Below a half, so that a lone voxel keeps most of its size.
const float SHELL_LEVEL = 0.3;
#define SHELL_STEP (0.5 * STEP)

float cover_at(vec3 point)
{
    return textureLod(mask_linear, texture_position(point), 0).x;
}

float shell_path(Ray ray, float index)
{
    return ray.enter + index * SHELL_STEP;
}

bool is_covered(Ray ray, float path)
{
    return cover_at(ray_point(ray, path)) > SHELL_LEVEL;
}

// The nearest voxel that is in the mask, of the eight around a point on a surface.
vec3 nearest_masked(vec3 point)
{
    vec3 nearest = point;
    float least = 9;
    for (int i = 0; i < 8; i++) {
        vec3 corner = floor(point) + vec3(i & 1, i >> 1 & 1, i >> 2);
        float gap = code_at(corner) < 0 ? 9 : distance(corner, point);
        nearest = gap < least ? corner : nearest;
        least = min(gap, least);
    }
    return nearest;
}

// Taken over a few voxels, so that their steps do not show as facets.
vec3 cover_gradient(vec3 point)
{
    vec3 gradient = vec3(0);
    for (int i = 0; i < 8; i++) {
        vec3 way = vec3(i & 1, i >> 1 & 1, i >> 2) * 2 - 1;
        gradient += way * (cover_at(point + 0.5 * way) + 0.6 * cover_at(point + 1.2 * way));
    }
    return gradient;
}

// The path at which the ray meets the surface between two others.
float find_surface(Ray ray, float inside, float outside)
{
    for (int i = 0; i < 5; i++) {
        float middle = (inside + outside) / 2;
        bool is_inside = is_covered(ray, middle);
        inside = is_inside ? middle : inside;
        outside = is_inside ? outside : middle;
    }
    return inside;
}

void add_surface(inout vec4 shell, Ray ray, float path, bool is_front)
{
    vec3 point = ray_point(ray, path), voxel = nearest_masked(point), gradient = cover_gradient(point);
    float code = code_at(voxel), fade = fade_at(path * ray.metres);
#if MASK == MASK_ONLY
    if (path <= ray.enter + 1e-3)
        gradient = step(min(abs(point - crop_low), abs(point - crop_high)), vec3(0.01));
    // A solid's alpha is always 1, so that place is free for its depth.
    shell = vec4(source_color(code, voxel) * shade_of(gradient, ray) * fade, max(path * ray.metres, 1e-9));
#else
    float slant = 1 - dot(normal_of(gradient, ray), toward_eye(ray));
    float rim = smoothstep(0.3, 0.95, slant);
    float strength = hand_code < 0 ? 1 : is_in_hand(code, voxel) ? 0.9 : 0.5;
    float alpha = strength * fade * (is_front ? 0.09 + 0.65 * rim * rim : 0.05 + 0.35 * rim * rim);
    shell += vec4(source_ink(code, voxel), 1) * alpha * (1 - shell.a);
#endif
}

bool shell_is_done(vec4 shell)
{
    return MASK == MASK_ONLY && shell.a > 0;
}

// Each sample in the run answers for a surface between it and the one before. Returns the first that is left.
float march_shells(inout vec4 shell, Ray ray, float index, float end)
{
    // A solid that the crop cuts gets a face there, and an outline stays open.
    bool was_inside = (index > 0 || MASK != MASK_ONLY) && is_covered(ray, shell_path(ray, max(index - 1, 0)));
    while (index < end && !shell_is_done(shell)) {
        bool is_inside;
        do
            is_inside = is_covered(ray, shell_path(ray, index++));
        while (is_inside == was_inside && index < end);
        if (is_inside == was_inside)
            break;
        float far = shell_path(ray, index - 1), near = shell_path(ray, max(index - 2, 0));
        add_surface(shell, ray, find_surface(ray, is_inside ? far : near, is_inside ? near : far), is_inside);
        was_inside = is_inside;
    }
    return index;
}

// `owned` is the stretch of path that belongs to this brick.
void cast_shells(inout vec4 shell, Ray ray, vec2 owned, ivec2 tile_pixel)
{
    vec2 limits = ceil((vec2(max(owned.x, ray.enter), min(owned.y, ray.leave)) - ray.enter) / SHELL_STEP);
    Intervals intervals = intervals_start(shell_tile_masks, tile_pixel, has_shell_tiles);
    float next = limits.x;
    while (intervals_remain(intervals) && next < limits.y && !shell_is_done(shell)) {
        vec2 run = ceil((intervals_next(shell_tile_masks, intervals) - ray.enter) / SHELL_STEP);
        next = march_shells(shell, ray, max(next, run.x), min(run.y + 1, limits.y));
    }
}

// A pixel's ray through the box that is shown. Everything is in the texels of one volume.

uniform vec2 cast_size;
uniform uint hidden[VIEW_GRID];
#if HIDES
uniform sampler2D solids;
uniform bool has_solids;
#endif
bool ray_meets_solid = false;
HELD(vec3, crop_low);
HELD(vec3, crop_high); // faces of the box that is shown

Ray ray_through(ivec2 pixel)
{
    Ray ray;
    vec2 centre = vec2(pixel) + 0.5;
    if (fovea < 1)
        centre = view_from_cast(centre / cast_size) * cast_size;
    vec3 direction;
    bool exists = pixel_to_ray(centre, ray.origin, direction);
    ray.metres = 1 / length(direction);
    ray.direction = direction * ray.metres;
    ray.inverse = inverse_of(ray.direction);
    vec2 span = ray_span(ray, crop_low, crop_high);
    ray.enter = max(span.x, 0);
    ray.leave = exists ? span.y : -1;
#if HIDES
    ivec2 cell = ivec2(centre / cast_size * VIEW_GRID);
    ray.leave = (hidden[cell.y] >> cell.x & 1u) != 0u ? ray.enter : ray.leave;
    if (has_solids) {
        float solid_m = texelFetch(solids, ivec2(centre / cast_size * textureSize(solids, 0)), 0).r;
        ray_meets_solid = solid_m < 1e4;
        ray.leave = min(ray.leave, solid_m / ray.metres);
    }
#endif
    return ray;
}

// What is too close to the eyes to fuse fades out.
#if FADES
HELD(vec2, fade_ramp);
float fade_at(float depth_m)
{
    return clamp(depth_m * fade_ramp.x + fade_ramp.y, 0, 1);
}
#else
float fade_at(float depth_m)
{
    return 1.0;
}
#endif

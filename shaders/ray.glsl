// Pixel to ray. Everything is in the texels of one volume.

// Each maps (pixel x, pixel y, 1). A direction is as long as one metre of depth in the eye's frame.
uniform mat3 ray_origins, ray_directions;
uniform vec2 cast_size;
uniform uint hidden[VIEW_GRID];
HELD(vec3, crop_low);
HELD(vec3, crop_high); // faces of the box that is shown

Ray ray_through(ivec2 pixel)
{
    Ray ray;
    vec3 centre = vec3(vec2(pixel) + 0.5, 1);
    if (fovea < 1)
        centre.xy = view_from_cast(centre.xy / cast_size) * cast_size;
    vec3 direction = ray_directions * centre;
    ray.origin = ray_origins * centre;
    ray.metres = 1 / length(direction);
    ray.direction = direction * ray.metres;
    ray.inverse = inverse_of(ray.direction);
    vec2 span = ray_span(ray, crop_low, crop_high);
    ray.enter = max(span.x, 0);
    ray.leave = span.y;
#if HIDES
    ivec2 cell = ivec2(centre.xy / cast_size * VIEW_GRID);
    ray.leave = (hidden[cell.y] >> cell.x & 1u) != 0u ? ray.enter : ray.leave;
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

// Pixel to ray, in any view, in the space of one volume. render/optics.h defines CURVED and sets the uniforms.

uniform mat3 ray_origins, ray_directions; // each maps (pixel x, pixel y, 1), or a direction in a curved view's frame

#if CURVED
uniform vec3 ray_eye;
uniform vec4 pixel_to_place; // scale, then offset
uniform bool casts_fisheye;
uniform float widest_place;
#endif

// The point at some depth in metres is origin + depth * direction. In a curved view, depth is distance.
// Returns false for a pixel that has no ray, such as a fisheye's corner. A pixel's centre is at a half.
bool pixel_to_ray(vec2 pixel, out vec3 origin, out vec3 direction)
{
#if CURVED
    vec2 place = pixel * pixel_to_place.xy + pixel_to_place.zw;
    float angle = casts_fisheye ? max(length(place), 1e-9) : place.x;
    vec2 turn = vec2(sin(angle), -cos(angle));
    vec3 toward = vec3(place * turn.x / angle, turn.y);
    if (!casts_fisheye)
        toward = vec3(turn * cos(place.y), sin(place.y)).xzy;
    origin = ray_eye + ray_origins * toward;
    direction = ray_directions * toward;
    return abs(angle) <= widest_place && (casts_fisheye || 2 * abs(place.y) <= widest_place);
#else
    origin = ray_origins * vec3(pixel, 1);
    direction = ray_directions * vec3(pixel, 1);
    return true;
#endif
}

// Point to pixel, in any view. Points are in the space of one volume, less the sight's eye.
// render/optics.h defines CURVED and sets the uniforms.

uniform mat3 volume_to_eye;

#if CURVED
uniform vec4 place_to_pixel; // scale, then offset
uniform bool sees_fisheye;
uniform float half_aperture;
uniform vec3 zenith; // these three are as in struct curve
uniform float eye_offset, convergence;

// How far the ray that the middle eye would have to `seen` is moved there by stereo.
vec3 stereo_shift(vec3 seen)
{
    return cross(seen, zenith) * eye_offset * (inversesqrt(max(dot(seen, seen), 1e-18)) - convergence);
}

// Where the middle eye would have to see a point of its frame for it to fall on the same pixel.
vec3 without_stereo(vec3 point)
{
    return point - stereo_shift(point - stereo_shift(point - stereo_shift(point)));
}

vec2 place_of(vec3 seen)
{
    float across = max(length(sees_fisheye ? seen.xy : seen.xz), 1e-18);
    float angle = atan(sees_fisheye ? across : seen.x, -seen.z);
    return sees_fisheye ? seen.xy * (angle / across) : vec2(angle, atan(seen.y, across));
}
#else
uniform vec4 to_x, to_y, to_w; // a pixel's coordinates are (x / w, y / w)
#endif

// Gives the pixel, and the depth in metres as pixel_to_ray means it. Returns false if no ray can meet the point.
bool point_to_pixel(vec3 point, out vec2 pixel, out float depth_m)
{
#if CURVED
    vec3 seen = without_stereo(volume_to_eye * point);
    vec2 place = place_of(seen);
    pixel = place * place_to_pixel.xy + place_to_pixel.zw;
    depth_m = length(seen);
    return !sees_fisheye || -seen.z >= depth_m * cos(half_aperture);
#else
    vec4 at = vec4(point, 1);
    pixel = vec2(dot(to_x, at), dot(to_y, at)) / dot(to_w, at);
    depth_m = -(volume_to_eye * point).z;
    return depth_m > 0;
#endif
}

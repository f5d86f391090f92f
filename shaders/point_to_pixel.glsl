// The parts of the map from point to pixel, in any view. Points are in the space of one volume, less the sight's eye.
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

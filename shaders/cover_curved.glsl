// What a box may cover in a fisheye or equirectangular view: the map is taken as linear about the box's centre, and
// widened by a bound on all that this leaves out. The volume's axes must be at right angles in the room.

uniform mat3 eye_to_volume;
uniform vec3 metres_per_texel;

const float PI = 3.14159265, EVERYTHING = 1e6;
// Half of a bound on either map's second derivative, at a distance of 1 from where the map is singular.
const float BENDING = 2.5;
// In radians, for the error of a driver's sine and arc tangent.
const float SLACK = 1e-4;

// Stereo has no single eye, but the rays that meet one box start close together. Moves the box to be seen from their
// middle, and returns by how many metres its points may stray from the box around `seen`.
float allow_for_stereo(inout Box box, inout vec3 seen, float radius, out float path_slack)
{
    vec3 centre = seen;
    seen = without_stereo(centre);
    float offset = abs(eye_offset), miss = distance(centre, seen + stereo_shift(seen));
    float nearest = max((length(centre) - miss - radius - offset) / (1 + offset * convergence), 1e-9);
    float slope = offset * (1 / nearest + convergence);
    float stray = slope < 0.5 ? miss + slope * (radius + miss) / (1 - slope) : EVERYTHING;
    box.centre -= eye_to_volume * cross(seen, zenith) * eye_offset / max(length(seen), 1e-9);
    path_slack = offset * min(2, (radius + stray) / nearest) /
                 min(metres_per_texel.x, min(metres_per_texel.y, metres_per_texel.z));
    return stray;
}

// The gradients of a place's x and y, and the distance to the line on which they have none.
float linearise(vec3 seen, vec2 place, out vec3 of_x, out vec3 of_y)
{
    float squared = max(dot(seen, seen), 1e-18);
    if (sees_fisheye) {
        float across = length(seen.xy);
        bool is_on_axis = across * across < 1e-12 * squared;
        vec2 outward = is_on_axis ? vec2(1, 0) : seen.xy / across;
        vec3 radial = vec3(outward * -seen.z, across) / squared;
        vec3 around = vec3(-outward.y, outward.x, 0) * (is_on_axis ? inversesqrt(squared) : length(place) / across);
        of_x = outward.x * radial - outward.y * around;
        of_y = outward.y * radial + outward.x * around;
        return seen.z < 0 ? sqrt(squared) : across;
    }
    float across = max(length(seen.xz), 1e-9);
    of_x = vec3(-seen.z, 0, seen.x) / (across * across);
    of_y = vec3(seen.xz * -seen.y / across, across).xzy / squared;
    return across;
}

float reach_along(Box box, vec3 gradient, float stray)
{
    return dot(abs(gradient * volume_to_eye), box.half_size) + length(gradient) * stray;
}

bool box_covers(Box box, out Cover cover)
{
    vec3 seen = volume_to_eye * box.centre, of_x, of_y;
    float radius = length(box.half_size * metres_per_texel), stray = 0, path_slack = 0;
    if (eye_offset != 0)
        stray = allow_for_stereo(box, seen, radius, path_slack);
    radius += stray;
    cover.paths = distances_to(box) + vec2(-path_slack, path_slack);

    vec2 place = place_of(seen);
    float clearance = linearise(seen, place, of_x, of_y) - radius, bend = radius / clearance;
    vec2 reach = vec2(reach_along(box, of_x, stray), reach_along(box, of_y, stray)) + BENDING * bend * bend;
    reach = clearance > 0 ? min(reach, 2 * PI) : vec2(2 * PI);
    float beside = dot(seen, seen) - radius * radius;
    float cone = beside > 0 ? radius * inversesqrt(beside) : EVERYTHING;
    reach.y = sees_fisheye ? reach.y : min(reach.y, cone);
    reach += SLACK;
    cover.columns = (place.x + vec2(-reach.x, reach.x)) * place_to_pixel.x + place_to_pixel.z;
    cover.rows = (place.y + vec2(-reach.y, reach.y)) * place_to_pixel.y + place_to_pixel.w;
    cover.wrap = sees_fisheye || abs(place.x) + reach.x < PI ? 0 : -sign(place.x) * 2 * PI * place_to_pixel.x;
    return !sees_fisheye || length(place) - cone <= half_aperture + SLACK;
}

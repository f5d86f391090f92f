// Light on a surface, from over the viewer's left shoulder: in the room's frame, so that all of a venue's screens agree.

uniform mat3 gradient_to_room, direction_to_room;

vec3 toward_eye(Ray ray)
{
    return -normalize(direction_to_room * ray.direction);
}

// In the room, and on the eye's side.
vec3 normal_of(vec3 gradient, Ray ray)
{
    vec3 normal = gradient_to_room * gradient;
    normal = dot(normal, normal) > 0 ? normalize(normal) : toward_eye(ray);
    return faceforward(normal, -toward_eye(ray), normal);
}

float shade_of(vec3 gradient, Ray ray)
{
    return 0.2 + 0.8 * max(dot(normal_of(gradient, ray), normalize(toward_eye(ray) + vec3(-0.4, 0.5, 0))), 0);
}

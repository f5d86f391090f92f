// A ray, and where it meets boxes.

struct Ray {
    vec3 origin, direction; // the direction has length 1
    vec3 inverse;
    float metres;      // of depth, for each unit of path
    float enter, leave; // the stretch of path that is drawn
};

vec2 ray_span(Ray ray, vec3 low, vec3 high)
{
    vec3 a = (low - ray.origin) * ray.inverse, b = (high - ray.origin) * ray.inverse;
    vec3 near = min(a, b), far = max(a, b);
    return vec2(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

vec3 ray_point(Ray ray, float path)
{
    return ray.origin + ray.direction * path;
}

vec3 inverse_of(vec3 direction)
{
    return 1 / mix(direction, vec3(1e-12), lessThan(abs(direction), vec3(1e-12)));
}

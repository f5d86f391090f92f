// What a box may cover in a perspective or parallel view.

uniform vec4 to_path; // for parallel rays; zero for rays from one point

vec2 range_over(Box box, vec4 linear)
{
    return dot(linear, vec4(box.centre, 1)) + vec2(-1, 1) * dot(abs(linear.xyz), box.half_size);
}

vec2 stretch_covered(Box box, vec4 to_pixel, float count)
{
    if (range_over(box, to_pixel).y < 0 || range_over(box, to_pixel - count * to_w).x > 0)
        return vec2(0);
    float nearest = range_over(box, to_w).x;
    if (nearest <= 1e-6)
        return vec2(0, count);
    float centre = dot(to_pixel, vec4(box.centre, 1)) / dot(to_w, vec4(box.centre, 1));
    float radius = dot(abs(to_pixel.xyz - centre * to_w.xyz), box.half_size) / nearest + 0.02;
    return vec2(centre - radius, centre + radius);
}

bool box_covers(Box box, out Cover cover)
{
    cover.columns = stretch_covered(box, to_x, cast_size.x);
    cover.rows = stretch_covered(box, to_y, cast_size.y);
    cover.paths = to_path != vec4(0) ? range_over(box, to_path) : distances_to(box);
    cover.wrap = 0;
    return range_over(box, to_w).y > 0;
}

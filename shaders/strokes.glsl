// Lines and lettering, as distances from a point.

float distance_to_line(vec2 point, vec2 from, vec2 to)
{
    vec2 along = to - from;
    return distance(point, from + along * clamp(dot(point - from, along) / dot(along, along), 0, 1));
}

// A glyph is one stroke through the keys of a number pad, on which 1 is at the lower left and 9 at the upper right.
const int GLYPH_F = 974641, GLYPH_L = 713, GLYPH_N = 1739, GLYPH_O = 17931, GLYPH_R = 1796453, GLYPH_T = 7982;
const int DIGITS[10] = {17931, 82, 796413, 7965631, 74693, 974631, 971364, 793, 4793146, 647931};

vec2 key_place(int key)
{
    return vec2(0.3 * ((key - 1) % 3 - 1), 0.5 * ((key - 1) / 3 - 1));
}

// The glyph is 1 tall, and centred on the origin.
float distance_to_glyph(vec2 point, int glyph)
{
    float nearest = 1e3;
    for (; glyph > 9 && max(abs(point.x), abs(point.y)) < 1; glyph /= 10)
        nearest = min(nearest, distance_to_line(point, key_place(glyph % 10), key_place(glyph / 10 % 10)));
    return nearest;
}

// From 0 to 99.
float distance_to_number(vec2 point, int number)
{
    bool is_tens = number > 9 && point.x < 0;
    point.x += number > 9 ? (is_tens ? 0.45 : -0.45) : 0;
    return distance_to_glyph(point, DIGITS[is_tens ? number / 10 : number % 10]);
}

float distance_to_front(vec2 point)
{
    const int LETTERS[5] = {GLYPH_F, GLYPH_R, GLYPH_O, GLYPH_N, GLYPH_T};
    float index = clamp(round(point.x / 0.9), -2, 2);
    return distance_to_glyph(point - vec2(0.9 * index, 0), LETTERS[int(index) + 2]);
}

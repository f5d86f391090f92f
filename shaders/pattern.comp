// Test patterns, in place of a cast. They are drawn from between the eyes, so they lie on the screen itself.

layout(local_size_x = 8, local_size_y = 8) in;

#include "pixel_to_ray.glsl"
#include "srgb.glsl"
#include "strokes.glsl"

layout(binding = 0, rgba16f) uniform writeonly image2D colors;
uniform int pattern, side, number;
uniform vec4 to_place;  // from a pixel to its place in the whole view, from -1 to 1: scale, then offset
uniform vec4 to_cells;  // from that place to the grid's cells
uniform float aspect;
uniform bool is_round;  // there is no flat screen, so flat patterns hang ahead of the viewer
uniform float card_altitude;
uniform float pixel_deg;

const vec3 WHITE = vec3(1), GRAY = vec3(0.25), RED = vec3(1, 0.05, 0.03), YELLOW = vec3(1, 0.7, 0.03);
const float STROKE = 0.07; // half the width of a glyph's stroke

// `pixel` is a pixel's size, in the units of the other two.
float cover(float gap, float half_width, float pixel)
{
    return clamp((max(half_width, 0.6 * pixel) - gap) / pixel + 0.5, 0, 1);
}

float gap_to_multiple(float value, float step)
{
    return abs(value - step * round(value / step));
}

// The card is 2 tall and at least as wide, about its centre.
vec3 eyes(vec2 card, float pixel)
{
    float own = card.x < 0 ? -1 : 1;
    float letter = distance_to_glyph((card - vec2(0.45 * own, 0)) / 0.8, own < 0 ? GLYPH_L : GLYPH_R);
    float frame = abs(max(abs(card.x) - 0.9, abs(card.y) - 0.7));
    return WHITE * max(side == -own ? 0 : cover(letter, STROKE, pixel / 0.8), cover(frame, 0.008, pixel));
}

// A row for each eye. Above each grey of 1, 2, 4 and 8 percent is a patch that only the other eye is sent, in white.
vec3 crosstalk(vec2 card, float pixel)
{
    int own = card.y > 0 ? -1 : 1, column = int(floor(card.x / 0.38 + 1.5));
    vec2 at = card - vec2(0.38 * (column - 1), -0.45 * own + 0.05);
    bool is_own = side != -own;
    if (column == -1 && is_own)
        return WHITE * cover(distance_to_glyph(at / 0.3, own < 0 ? GLYPH_L : GLYPH_R), STROKE, pixel / 0.3);
    if (column < 0 || column > 3)
        return vec3(0);
    if (abs(at.x) < 0.16 && abs(at.y) < 0.22)
        return vec3(at.y > 0 ? float(!is_own) : float(is_own) * 0.01 * (1 << column));
    float label = distance_to_number((at + vec2(0, 0.33)) / 0.12, 1 << column);
    return GRAY * float(is_own) * cover(label, STROKE, pixel / 0.12);
}

// From the top: sixteen even steps, a smooth ramp, and sixteen steps of two codes up from black.
vec3 ramp(vec2 card)
{
    float across = card.x / 2 + 0.5, step = floor(16 * across);
    if (across < 0 || across >= 1 || abs(card.y) > 0.9)
        return vec3(0);
    return srgb_decode(vec3(card.y > 0.3 ? step / 15 : card.y > -0.3 ? across : 2 * step / 255));
}

vec3 grid(vec2 place, vec2 card, float pixel)
{
    vec2 cells = place * to_cells.xy + to_cells.zw, cell_pixel = to_place.xy * to_cells.xy;
    vec2 edge = (1 - abs(place)) / to_place.xy;
    float lines = max(cover(gap_to_multiple(cells.x, 1), 0, cell_pixel.x),
                      cover(gap_to_multiple(cells.y, 1), 0, cell_pixel.y));
    vec3 color = mix(GRAY * lines, WHITE, cover(abs(length(card) - 0.9), 0.004, pixel));
    return mix(color, RED, float(min(edge.x, edge.y) < 2));
}

// Circles every 10 degrees of altitude, and lines every 15 of azimuth. Angles are in degrees.
vec3 dome(vec3 direction)
{
    float altitude = degrees(atan(direction.y, length(direction.xz)));
    float azimuth = degrees(atan(direction.x, -direction.z + 1e-20));
    float width = cos(radians(altitude));
    float gap = min(gap_to_multiple(altitude, 10), width * gap_to_multiple(azimuth, abs(altitude) > 80 ? 90 : 15));
    vec3 color = GRAY * cover(gap, 0.1, pixel_deg);
    color = mix(color, WHITE, cover(min(abs(altitude), width * gap_to_multiple(azimuth, 90)), 0.2, pixel_deg));
    float from_front = abs(azimuth) * width;
    if (abs(altitude - 15) < 5 && from_front < 17)
        return RED * cover(distance_to_front(vec2(azimuth * width, altitude - 15) / 6), STROKE, pixel_deg / 6);
    color = mix(color, RED, cover(from_front, 0.25, pixel_deg));
    vec2 from_side = vec2((azimuth - sign(azimuth) * 82.5) * width, altitude - 15);
    float letter = distance_to_glyph(from_side / 6, azimuth < 0 ? GLYPH_L : GLYPH_R);
    int circle = 10 * int(clamp(floor(altitude / 10), 2, 8));
    float label = distance_to_number(vec2(azimuth * width - 3.5, altitude - circle - 2.2) / 2.5, circle);
    return mix(color, WHITE, max(cover(letter, STROKE, pixel_deg / 6), cover(label, STROKE, pixel_deg / 2.5)));
}

vec3 light_of(vec2 place, vec3 direction)
{
    float scale = max(1, 1 / aspect), pixel = scale * max(to_place.x * aspect, to_place.y);
    vec2 in_view = place * vec2(aspect, 1) * scale, card = in_view;
    float output_number = number > 0 ? cover(distance_to_number(in_view / 0.3, number), STROKE, pixel / 0.3) : 0;
    if (is_round) {
        vec2 ahead = vec2(sin(card_altitude), -cos(card_altitude));
        float depth = dot(direction.yz, ahead);
        card = depth > 0.1 ? 2 * vec2(direction.x, dot(direction.yz, vec2(-ahead.y, ahead.x))) / depth : vec2(1e2);
        pixel = 2 * radians(pixel_deg);
    }
    switch (pattern) {
    case PATTERN_EYES:
        return eyes(card, pixel);
    case PATTERN_GRID:
        return mix(is_round ? dome(direction) : grid(place, card, pixel), YELLOW, output_number);
    case PATTERN_CROSSTALK:
        return crosstalk(card, pixel);
    case PATTERN_RAMP:
        return ramp(is_round ? card : place);
    case PATTERN_DOME:
        return dome(direction);
    }
    return vec3(pattern == PATTERN_GRAY ? 0.5 : 0);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 origin, direction;
    bool has_ray = pixel_to_ray(pixel + 0.5, origin, direction);
    vec3 light = light_of((pixel + 0.5) * to_place.xy + to_place.zw, normalize(direction));
    imageStore(colors, pixel, vec4(has_ray ? light : vec3(0), 1));
}

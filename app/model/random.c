#include "model/random.h"

uint64_t random_cell(uint64_t seed, int x, int y, int z)
{
    return random_bits(seed, (uint64_t)x + ((uint64_t)y << 21) + ((uint64_t)z << 42));
}

/* Gradient noise: each corner of the cell contributes a random slope. */
static double one_octave(uint64_t seed, vec3 at)
{
    static const double to_unit_deviation = 5.2;
    int cell[3];
    double within[3], blend[3];
    for (int axis = 0; axis < 3; axis++) {
        cell[axis] = (int)floor(at.at[axis]);
        double t = within[axis] = at.at[axis] - cell[axis];
        blend[axis] = t * t * t * (t * (6 * t - 15) + 10);
    }
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int side[3] = {corner & 1, corner >> 1 & 1, corner >> 2};
        uint64_t bits = random_cell(seed, cell[0] + side[0], cell[1] + side[1], cell[2] + side[2]);
        double height = 0, weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            double slope = (double)(bits >> 16 * axis & 0xffff) / 0x8000 - 1;
            height += slope * (within[axis] - side[axis]);
            weight *= side[axis] ? blend[axis] : 1 - blend[axis];
        }
        sum += weight * height;
    }
    return sum * to_unit_deviation;
}

double random_field(uint64_t seed, vec3 at, int octaves)
{
    double sum = 0, power = 0, amplitude = 1;
    for (int octave = 0; octave < octaves; octave++) {
        /* Turning and shifting each octave hides the grid. */
        at = vec3_of(0.8 * at.x - 0.6 * at.y + 0.31, 0.6 * at.x + 0.8 * at.y + 0.47, at.z + 0.37);
        sum += amplitude * one_octave(random_bits(seed, (uint64_t)octave), at);
        power += amplitude * amplitude;
        amplitude *= 0.7;
        at = vec3_scale(at, 2);
    }
    return sum / sqrt(power);
}

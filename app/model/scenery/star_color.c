#include "model/scenery/stars.h"

vec3 star_color_normalise(vec3 color)
{
    double largest = vec3_largest(color);
    return largest > 1e-30 ? vec3_of(color.x / largest, color.y / largest, color.z / largest) : vec3_of(1, 1, 1);
}

/* Planck's law at one wavelength for each primary. */
vec3 star_color_of_temperature(double kelvin)
{
    static const double wavelengths_nm[] = {610, 550, 465}, HC_OVER_K_NM = 1.438777e7, WHITE_K = 6500;
    vec3 color;
    for (int channel = 0; channel < 3; channel++)
        color.at[channel] = expm1(HC_OVER_K_NM / wavelengths_nm[channel] / WHITE_K) /
                            expm1(HC_OVER_K_NM / wavelengths_nm[channel] / kelvin);
    return star_color_normalise(color);
}

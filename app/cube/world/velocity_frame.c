#include "cube/world/velocity_frame.h"

#include <glib.h>

/* The motion of the solar system's barycentre in each frame, in km/s: toward the Galactic centre, along the rotation
 * and toward the north Galactic pole. The Sun itself differs from the barycentre by about 0.013. */
static const struct {
    const char *name;
    vec3 motion_kms;
} frames[] = {
    {"BARYCENT", {{0, 0, 0}}}, {"HELIOCEN", {{0, 0, 0}}},   {"LSRK", {{10.2706, 15.3174, 7.7390}}},
    {"LSRD", {{9, 12, 7}}},    {"GALACTOC", {{9, 232, 7}}},
};

static double speed_toward(const char *name, vec3 direction)
{
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++)
        if (g_str_equal(frames[i].name, name))
            return 1e3 * vec3_dot(frames[i].motion_kms, direction);
    return NAN;
}

double velocity_frame_offset(const char *from, const char *to, const struct sky_frame *frame, const double lon_lat[2])
{
    static const struct sky_frame galactic = {.system = SKY_GALACTIC, .name = "Galactic"};
    if (!sky_frame_is_known(frame))
        return NAN;
    double pair[1][2] = {{lon_lat[0], lon_lat[1]}};
    sky_frame_convert(frame, &galactic, 1, pair);
    vec3 direction = sky_direction(pair[0]);
    return speed_toward(to, direction) - speed_toward(from, direction);
}

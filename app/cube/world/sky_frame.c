#include "cube/world/sky_frame.h"

#include <glib.h>

static const double arcsec = M_PI / 180 / 3600;

/* The elliptic part of annual aberration, which FK4 positions include. */
static const vec3 e_terms = {{-1.62557e-6, -0.31919e-6, -0.13843e-6}};

struct world_axis sky_frame_axis(const struct sky_frame *frame, int axis)
{
    struct world_axis result = {.quantity = axis ? WORLD_LATITUDE : WORLD_LONGITUDE, .unit = "deg"};
    bool equatorial = g_str_equal(frame->types[0], "RA");
    result.in_hours = equatorial && axis == 0;
    const char *short_name = axis ? "Dec" : "RA";
    if (frame->system == SKY_FK5 || frame->system == SKY_FK4)
        g_snprintf(result.name, sizeof result.name, "%s (%c%g)", short_name, frame->system == SKY_FK5 ? 'J' : 'B',
                   frame->equinox);
    else if (equatorial)
        g_snprintf(result.name, sizeof result.name, "%s (%s)", short_name, frame->name);
    else if (frame->system == SKY_OTHER)
        g_strlcpy(result.name, frame->types[axis], sizeof result.name);
    else
        g_snprintf(result.name, sizeof result.name, "%s %s", frame->name, axis ? "latitude" : "longitude");
    return result;
}

bool sky_frame_equal(const struct sky_frame *a, const struct sky_frame *b)
{
    return g_str_equal(a->name, b->name) && a->equinox == b->equinox;
}

bool sky_frame_is_known(const struct sky_frame *frame)
{
    return frame->system != SKY_OTHER && (frame->system != SKY_FK4 || frame->equinox == 1950) &&
           (frame->system != SKY_ECLIPTIC || frame->equinox == 2000);
}

/* Turns about z, then y, then z. */
static struct transform euler(double first_rad, double second_rad, double third_rad)
{
    return transform_compose(transform_rotation(2, third_rad),
                             transform_compose(transform_rotation(1, second_rad), transform_rotation(2, first_rad)));
}

/* From a frame whose pole lies at (lon, lat) of its parent, and in which the parent's pole has longitude `node`. */
static struct transform from_pole(double lon_deg, double lat_deg, double node_deg)
{
    return euler(radians(180 - node_deg), radians(90 - lat_deg), radians(lon_deg));
}

/* IAU 2006 precession, from that equinox to J2000. */
static struct transform precession(double equinox)
{
    double t = (equinox - 2000) / 100;
    double zeta = 2.650545 + (2306.083227 + (0.2988499 + 0.01801828 * t) * t) * t;
    double z = -2.650545 + (2306.077181 + (1.0927348 + 0.01826837 * t) * t) * t;
    double theta = (2004.191903 - (0.4294934 + 0.04182264 * t) * t) * t;
    return euler(-z * arcsec, theta * arcsec, -zeta * arcsec);
}

/* From ICRS to a frame whose pole and origin are offset by these arcseconds. */
static struct transform frame_bias(double eta, double xi, double origin)
{
    return transform_compose(
        transform_rotation(0, eta * arcsec),
        transform_compose(transform_rotation(1, -xi * arcsec), transform_rotation(2, -origin * arcsec)));
}

static struct transform to_j2000(const struct sky_frame *frame)
{
    struct transform galactic = from_pole(192.8594812065348, 27.12825118085622, 122.9319185680026);
    struct transform icrs = frame_bias(-0.0199, 0.0091, -0.0229);
    switch (frame->system) {
    case SKY_ICRS:
        return icrs;
    case SKY_FK4: /* Galactic coordinates are defined in B1950, which ties the two systems together. */
        return transform_compose(galactic, transform_invert(from_pole(192.25, 27.4, 123)));
    case SKY_GALACTIC:
        return galactic;
    case SKY_SUPERGALACTIC:
        return transform_compose(galactic, from_pole(47.37, 6.32, 90));
    case SKY_ECLIPTIC: /* by way of the dynamical equator */
        return transform_compose(transform_compose(icrs, transform_invert(frame_bias(-0.006819, -0.016617, -0.0146))),
                                 transform_rotation(0, 84381.406 * arcsec));
    default:
        return precession(frame->equinox);
    }
}

vec3 sky_direction(const double lon_lat[2])
{
    double lon = radians(lon_lat[0]), lat = radians(lon_lat[1]);
    return vec3_of(cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat));
}

void sky_frame_convert(const struct sky_frame *from, const struct sky_frame *to, int count, double (*pairs)[2])
{
    if (sky_frame_equal(from, to))
        return;
    struct transform turn = transform_compose(transform_invert(to_j2000(to)), to_j2000(from));
    for (int i = 0; i < count; i++) {
        vec3 direction = sky_direction(pairs[i]);
        if (from->system == SKY_FK4)
            direction = vec3_sub(direction, e_terms);
        direction = transform_direction(&turn, direction);
        if (to->system == SKY_FK4)
            direction = vec3_add(direction, e_terms);
        pairs[i][0] = degrees_of(atan2(direction.y, direction.x));
        pairs[i][1] = degrees_of(atan2(direction.z, hypot(direction.x, direction.y)));
    }
}

double sky_separation_deg(const double a[2], const double b[2])
{
    return degrees_of(vec3_angle_rad(sky_direction(a), sky_direction(b)));
}

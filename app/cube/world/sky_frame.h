/* Celestial reference frames, and conversion between them. */
#pragma once

#include "base/vector.h"
#include "cube/world.h"

enum sky_system { SKY_ICRS, SKY_FK5, SKY_FK4, SKY_GALACTIC, SKY_SUPERGALACTIC, SKY_ECLIPTIC, SKY_OTHER };

struct sky_frame {
    enum sky_system system;
    double equinox;   /* a year; 0 where the system has none */
    char name[16];    /* "FK5", "Galactic" */
    char types[2][5]; /* "RA", "DEC" */
};

struct world_axis sky_frame_axis(const struct sky_frame *frame, int axis);

bool sky_frame_equal(const struct sky_frame *a, const struct sky_frame *b);
/* Whether the frame can be converted to and from others. */
bool sky_frame_is_known(const struct sky_frame *frame);
/* Converts `count` pairs of degrees in place, between frames that are equal or both known. */
void sky_frame_convert(const struct sky_frame *from, const struct sky_frame *to, int count, double (*pairs)[2]);

/* Of length 1. */
vec3 sky_direction(const double lon_lat[2]);
double sky_separation_deg(const double a[2], const double b[2]);

/* World coordinates: where a voxel lies on the sky and along the spectrum.
 * A world never changes, so any thread may ask. Every function accepts NULL, a world in which nothing is known.
 * Positions are 0-based voxel indices; they may be fractional and may lie outside the cube. */
#pragma once

#include <stdbool.h>

struct world;

struct world *world_ref(struct world *world);
void world_unref(struct world *world);

enum world_quantity {
    WORLD_INDEX, /* no coordinates: the voxel index itself */
    WORLD_LONGITUDE,
    WORLD_LATITUDE,
    WORLD_VELOCITY,
    WORLD_WAVELENGTH,
    WORLD_FREQUENCY,
    WORLD_OTHER, /* named as the file names it */
};

/* What to show along an axis. */
struct world_axis {
    enum world_quantity quantity;
    char name[96]; /* "RA (J2000)", "Galactic longitude", "Radio velocity (LSRK)", "Wavelength in air", "Channel" */
    char unit[72]; /* "deg", "km/s", "µm", "GHz"; empty if there is none. Both are printable UTF-8. */
    bool in_hours; /* a longitude that is written in hours; its values are still degrees */
};

/* Axis 2 is a velocity wherever the file has one or gives a rest value, else a wavelength or frequency. */
struct world_axis world_axis(const struct world *world, int axis);

/* The values of axes 0 and 1: degrees in the file's frame, longitude in 0..360; NaN off the projection.
 * Returns false, and gives x and y themselves, where there are no sky coordinates. */
bool world_sky(const struct world *world, double x, double y, double lon_lat[2]);

/* The value of axis 2 at channel z, in that axis's unit. */
double world_depth(const struct world *world, double z);

/* The file's own spectral quantity at channel z, in SI units; NaN if unknown. */
double world_spectral_si(const struct world *world, double z);

/* NULL or NaN where unknown. The strings last as long as the world. */
struct world_facts {
    const char *sky_frame;      /* "ICRS", "FK5", "FK4", "Galactic"... */
    const char *spectral_type;  /* of world_spectral_si: "FREQ", "VRAD", "VOPT", "AWAV"... */
    const char *spectral_unit;  /* of world_spectral_si */
    const char *spectral_frame; /* "LSRK", "BARYCENT"... */
    double rest_hz;
    double beam_deg[3]; /* major axis, minor axis, position angle */
};

struct world_facts world_facts(const struct world *world);

/* The third axis, as a table of one value for each channel. Any thread may use a spectrum. */
#pragma once

#include "cube/cube.h"
#include "cube/world.h"
#include "cube/world/unit.h"

struct world_source;

static const double speed_of_light = 299792458;

enum spectral_kind {
    SPECTRAL_FREQUENCY,
    SPECTRAL_ENERGY,
    SPECTRAL_WAVENUMBER,
    SPECTRAL_WAVELENGTH,
    SPECTRAL_AIR_WAVELENGTH,
    SPECTRAL_RADIO, /* from here to SPECTRAL_BETA: velocities, which need no rest value */
    SPECTRAL_OPTICAL,
    SPECTRAL_RELATIVISTIC,
    SPECTRAL_REDSHIFT,
    SPECTRAL_BETA,
    SPECTRAL_OTHER, /* not spectral, or of unknown unit: its values are the header's own */
};

struct spectral_type {
    const char *code; /* as in CTYPE */
    const char *name;
    enum unit_dimension dimension;
};

const struct spectral_type *spectral_type(enum spectral_kind kind);
/* Whether an upper-case CTYPE, standard or not, names a spectral axis. */
bool spectral_type_find(const char *type);

struct spectrum {
    enum spectral_kind kind;
    bool convention_assumed; /* a velocity whose file does not say whether it is radio or optical */
    char label[72];          /* the CTYPE of SPECTRAL_OTHER */
    char unit[72];           /* the file's own */
    double unit_si;          /* that unit in SI */
    char frame[16];          /* SPECSYS; empty if unknown */
    double rest_hz;          /* NaN if unknown */
    int count;               /* at least 2 */
    double values[];         /* SI, strictly monotonic */
};

/* Notes each repair on the cube. NULL, with the reason, if the axis is unusable. Free it with g_free. */
struct spectrum *spectrum_read(struct cube *cube, const struct world_source *source, struct error *err);
/* Appends it as axis 3, after the sky's cards, for a cube that starts at this channel. */
void spectrum_add_cards(const struct spectrum *spectrum, int first_channel, GString *cards);
/* Whether those cards refer to the column VALUES of a table WCS-TAB, which the writer must then add. */
bool spectrum_needs_table(const struct spectrum *spectrum);

/* A copy that starts at channel `first`. */
struct spectrum *spectrum_slice(const struct spectrum *spectrum, int first, int count);

/* Linear between channels and beyond the ends. */
double spectrum_value(const struct spectrum *spectrum, double z);
/* The inverse of spectrum_value. */
double spectrum_channel(const struct spectrum *spectrum, double value);
/* Whether velocity or wavelength falls as z grows. */
bool spectrum_is_reversed(const struct spectrum *spectrum);

static inline bool spectral_is_velocity(enum spectral_kind kind)
{
    return kind >= SPECTRAL_RADIO && kind <= SPECTRAL_BETA;
}

/* Whether the axis is a velocity, or has a rest value that makes it one. */
bool spectrum_has_velocity(const struct spectrum *spectrum);
/* The convention in which its velocities are given: its own, radio for frequencies, optical for wavelengths. */
enum spectral_kind spectrum_velocity_kind(const struct spectrum *spectrum);
/* In km/s, by that convention. */
double spectrum_velocity_kms(const struct spectrum *spectrum, double z);

/* SI values. `rest_hz` matters only between a velocity and something that is not one. */
double spectral_convert(double value, enum spectral_kind from, enum spectral_kind to, double rest_hz);
/* The value for `doppler` times the frequency. */
double spectral_shift(double value, enum spectral_kind kind, double doppler);

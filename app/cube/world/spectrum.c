#include "cube/world/spectrum.h"

#include <math.h>

static const double planck = 6.62607015e-34;

const struct spectral_type *spectral_type(enum spectral_kind kind)
{
    static const struct spectral_type types[] = {
        [SPECTRAL_FREQUENCY] = {"FREQ", "Frequency", UNIT_FREQUENCY},
        [SPECTRAL_ENERGY] = {"ENER", "Energy", UNIT_ENERGY},
        [SPECTRAL_WAVENUMBER] = {"WAVN", "Wavenumber", UNIT_WAVENUMBER},
        [SPECTRAL_WAVELENGTH] = {"WAVE", "Wavelength", UNIT_LENGTH},
        [SPECTRAL_AIR_WAVELENGTH] = {"AWAV", "Wavelength in air", UNIT_LENGTH},
        [SPECTRAL_RADIO] = {"VRAD", "Radio velocity", UNIT_VELOCITY},
        [SPECTRAL_OPTICAL] = {"VOPT", "Optical velocity", UNIT_VELOCITY},
        [SPECTRAL_RELATIVISTIC] = {"VELO", "Relativistic velocity", UNIT_VELOCITY},
        [SPECTRAL_REDSHIFT] = {"ZOPT", "Redshift", UNIT_NONE},
        [SPECTRAL_BETA] = {"BETA", "Velocity over c", UNIT_NONE},
        [SPECTRAL_OTHER] = {"", "Axis 3", UNIT_UNKNOWN},
    };
    return &types[kind];
}

struct spectrum *spectrum_slice(const struct spectrum *spectrum, int first, int count)
{
    struct spectrum *slice = g_malloc(sizeof *slice + (size_t)count * sizeof(double));
    *slice = *spectrum;
    slice->count = count;
    memcpy(slice->values, spectrum->values + first, (size_t)count * sizeof(double));
    return slice;
}

double spectrum_value(const struct spectrum *spectrum, double z)
{
    int below = (int)fmin(fmax(z, 0), spectrum->count - 2);
    const double *values = spectrum->values + below;
    return values[0] + (z - below) * (values[1] - values[0]);
}

double spectrum_channel(const struct spectrum *spectrum, double value)
{
    const double *values = spectrum->values;
    bool rising = values[1] > values[0];
    int low = 0, high = spectrum->count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *((values[middle] <= value) == rising ? &low : &high) = middle;
    }
    return low + (value - values[low]) / (values[high] - values[low]);
}

bool spectrum_is_reversed(const struct spectrum *spectrum)
{
    if (spectrum->kind == SPECTRAL_OTHER && !spectral_type_find(spectrum->label))
        return false;
    bool falls_with_wavelength = spectrum->kind < SPECTRAL_WAVELENGTH ||
                                 (spectrum->kind == SPECTRAL_OTHER && g_str_has_prefix(spectrum->label, "FREQ"));
    return (spectrum->values[1] > spectrum->values[0]) == falls_with_wavelength;
}

bool spectrum_has_velocity(const struct spectrum *spectrum)
{
    return spectrum && spectrum->kind != SPECTRAL_OTHER &&
           (spectral_is_velocity(spectrum->kind) || !isnan(spectrum->rest_hz));
}

enum spectral_kind spectrum_velocity_kind(const struct spectrum *spectrum)
{
    if (spectrum->kind < SPECTRAL_WAVELENGTH || spectrum->kind == SPECTRAL_RADIO)
        return SPECTRAL_RADIO;
    return spectrum->kind == SPECTRAL_RELATIVISTIC || spectrum->kind == SPECTRAL_BETA ? SPECTRAL_RELATIVISTIC
                                                                                      : SPECTRAL_OPTICAL;
}

double spectrum_velocity_kms(const struct spectrum *spectrum, double z)
{
    return 1e-3 * spectral_convert(spectrum_value(spectrum, z), spectrum->kind, spectrum_velocity_kind(spectrum),
                                   spectrum->rest_hz);
}

/* Of standard air, by Edlén's formula, as in wcslib. */
static double refractive_index(double air_m)
{
    double s = 1 / (air_m * air_m);
    return 1.000064328 + 2.554e8 / (0.41e14 - s) + 294.981e8 / (1.46e14 - s);
}

static double to_frequency(double value, enum spectral_kind kind, double rest_hz)
{
    const double c = speed_of_light;
    switch (kind) {
    case SPECTRAL_ENERGY:
        return value / planck;
    case SPECTRAL_WAVENUMBER:
        return value * c;
    case SPECTRAL_WAVELENGTH:
        return c / value;
    case SPECTRAL_AIR_WAVELENGTH:
        return c / (value * refractive_index(value));
    case SPECTRAL_RADIO:
        return rest_hz * (1 - value / c);
    case SPECTRAL_OPTICAL:
        return rest_hz / (1 + value / c);
    case SPECTRAL_RELATIVISTIC:
        return rest_hz * sqrt((c - value) / (c + value));
    case SPECTRAL_REDSHIFT:
        return rest_hz / (1 + value);
    case SPECTRAL_BETA:
        return rest_hz * sqrt((1 - value) / (1 + value));
    default:
        return value;
    }
}

static double from_frequency(double hz, enum spectral_kind kind, double rest_hz)
{
    const double c = speed_of_light;
    double beta = (rest_hz - hz) * (rest_hz + hz) / (rest_hz * rest_hz + hz * hz);
    switch (kind) {
    case SPECTRAL_ENERGY:
        return hz * planck;
    case SPECTRAL_WAVENUMBER:
        return hz / c;
    case SPECTRAL_WAVELENGTH:
        return c / hz;
    case SPECTRAL_AIR_WAVELENGTH:
        return c / hz / refractive_index(c / hz / refractive_index(c / hz));
    case SPECTRAL_RADIO:
        return c * (rest_hz - hz) / rest_hz;
    case SPECTRAL_OPTICAL:
        return c * (rest_hz - hz) / hz;
    case SPECTRAL_RELATIVISTIC:
        return c * beta;
    case SPECTRAL_REDSHIFT:
        return (rest_hz - hz) / hz;
    case SPECTRAL_BETA:
        return beta;
    default:
        return hz;
    }
}

double spectral_convert(double value, enum spectral_kind from, enum spectral_kind to, double rest_hz)
{
    if (from == to)
        return value;
    if (spectral_is_velocity(from) && spectral_is_velocity(to))
        rest_hz = 1;
    return from_frequency(to_frequency(value, from, rest_hz), to, rest_hz);
}

double spectral_shift(double value, enum spectral_kind kind, double doppler)
{
    static const double any_rest_hz = 1e9;
    return doppler == 1 ? value : from_frequency(to_frequency(value, kind, any_rest_hz) * doppler, kind, any_rest_hz);
}

/* Tabulates the third axis. */
#include "cube/fits/file.h"
#include "cube/world/parts.h"
#include "cube/world/spectrum_header.h"

#include <spc.h>

/* Until they are converted, the spectrum's values are offsets from the reference value, in the header's unit. */
static bool read_offsets(const struct spectral_axis *axis, struct spectrum *spectrum, struct error *err)
{
    bool tabulated = g_str_equal(axis->algorithm, "TAB");
    double step = world_axis_step(axis->header, axis->index, tabulated ? 1 : NAN);
    double pixel = header_axis_number(axis->header, "CRPIX", axis->index, NAN);
    if (isnan(step) || step == 0)
        return error_set(err, "CDELT%d is %s", axis->index + 1, step == 0 ? "0" : "missing");
    if (!tabulated && !*header_axis_text(axis->header, "CRVAL", axis->index))
        return error_set(err, "there is no CRVAL%d", axis->index + 1);
    if (isnan(pixel) && !tabulated)
        cube_note(axis->cube, "There is no CRPIX%d; the standard's 0 is assumed.", axis->index + 1);
    for (int z = 0; z < spectrum->count; z++)
        spectrum->values[z] = (z + 1 - (isnan(pixel) ? 0 : pixel)) * step;
    return true;
}

static const char *table_parameter(const struct spectral_axis *axis, int number)
{
    return header_text(axis->header, header_key("PS%d_%d", axis->index + 1, number).text);
}

/* A column as a spectrum, for the sake of its interpolation. */
static struct spectrum *read_column(const struct spectral_axis *axis, struct fits_file *file, int parameter,
                                    struct error *err)
{
    char unit[FLEN_VALUE];
    g_autoptr(GArray) values =
        fits_table_column(file, table_parameter(axis, 0), table_parameter(axis, parameter), unit, err);
    if (!values || (values->len < 2 && !error_set(err, "its table has only one value")))
        return NULL;
    struct spectrum *column = g_malloc0(sizeof *column + values->len * sizeof(double));
    column->count = (int)values->len;
    memcpy(column->values, values->data, values->len * sizeof(double));
    g_strlcpy(column->unit, unit, sizeof column->unit);
    return column;
}

static bool apply_table(const struct spectral_axis *axis, struct fits_file *file, double reference,
                        struct spectrum *spectrum, struct error *err)
{
    if (!file)
        return error_set(err, "its table is missing");
    bool is_indexed = *table_parameter(axis, 2);
    g_autofree struct spectrum *table = read_column(axis, file, 1, err);
    g_autofree struct spectrum *index = table && is_indexed ? read_column(axis, file, 2, err) : NULL;
    if (!table || (is_indexed && !index))
        return false;
    const char *unit = header_axis_text(axis->header, "CUNIT", axis->index);
    spectral_read_unit(axis, *unit ? unit : table->unit, table->values[0], table->values[1] - table->values[0],
                       spectrum);
    for (int z = 0; z < spectrum->count; z++) {
        double position = reference + spectrum->values[z];
        double row = index ? spectrum_channel(index, position) : position - 1;
        if (!(row >= -0.5 && row <= table->count - 0.5))
            return error_set(err, "its table does not reach channel %d", z);
        spectrum->values[z] = spectrum_value(table, row) * spectrum->unit_si;
    }
    return true;
}

/* For an axis that is linear in some other quantity, or comes from a grism. */
static bool apply_algorithm(const struct spectral_axis *axis, double reference_si, struct spectrum *spectrum,
                            struct error *err)
{
    struct spcprm spc;
    spcini(&spc);
    g_strlcpy(spc.type, spectral_type(spectrum->kind)->code, sizeof spc.type);
    g_strlcpy(spc.code, axis->algorithm, sizeof spc.code);
    spc.crval = reference_si;
    /* wcslib insists on a rest value even for velocities, where it cancels out. */
    spc.restfrq = !isnan(spectrum->rest_hz) ? spectrum->rest_hz : spectral_is_velocity(spectrum->kind) ? 1e9 : 0;
    for (int m = 0; m < (int)G_N_ELEMENTS(spc.pv); m++)
        spc.pv[m] = header_number(axis->header, header_key("PV%d_%d", axis->index + 1, m).text, spc.pv[m]);
    int status = 0;
    for (int z = 0, invalid = 0; status == 0 && z < spectrum->count; z++) {
        double offset = spectrum->values[z] * spectrum->unit_si;
        status = spcx2s(&spc, 1, 1, 1, &offset, &spectrum->values[z], &invalid);
    }
    spcfree(&spc);
    return status == 0 || error_set(err, "wcslib reports '%s'", spc_errmsg[status]);
}

static bool apply_formula(const struct spectral_axis *axis, double reference, struct spectrum *spectrum,
                          struct error *err)
{
    double *values = spectrum->values;
    bool logarithmic = g_str_equal(axis->algorithm, "LOG");
    /* IRAF's way: the header describes the wavelength's logarithm. */
    bool decimal = spectral_type(spectrum->kind)->dimension == UNIT_LENGTH && !logarithmic &&
                   header_number(axis->header, "DC-FLAG", 0) == 1;
    double middle = reference + values[spectrum->count / 2];
    spectral_read_unit(axis, header_axis_text(axis->header, "CUNIT", axis->index), decimal ? pow(10, middle) : middle,
                       values[1] - values[0], spectrum);
    if (decimal)
        cube_note(axis->cube, "DC-FLAG is 1, so axis %d is read as the logarithm of wavelength.", axis->index + 1);
    else if (*axis->algorithm && !logarithmic && spectrum->kind != SPECTRAL_OTHER)
        return apply_algorithm(axis, reference * spectrum->unit_si, spectrum, err);
    for (int z = 0; z < spectrum->count; z++) {
        double value = logarithmic ? reference * exp(values[z] / reference) : reference + values[z];
        values[z] = (decimal ? pow(10, value) : value) * spectrum->unit_si;
    }
    return true;
}

static bool check_values(const struct spectrum *spectrum, struct error *err)
{
    const double *values = spectrum->values;
    for (int z = 1; z < spectrum->count; z++)
        if (!isnormal(values[z] - values[z - 1]) || (values[z] > values[z - 1]) != (values[1] > values[0]))
            return error_set(err, "its values do not rise or fall steadily");
    if (spectrum->kind < SPECTRAL_RADIO && fmin(values[0], values[spectrum->count - 1]) <= 0)
        return error_set(err, "its values are not all above 0");
    return true;
}

static void check_rest(struct spectrum *spectrum, struct cube *cube)
{
    if (spectral_is_velocity(spectrum->kind) || !spectrum_has_velocity(spectrum) ||
        isfinite(spectrum_velocity_kms(spectrum, 0) + spectrum_velocity_kms(spectrum, spectrum->count - 1)))
        return;
    cube_note(cube, "The rest frequency of %g Hz gives no finite velocity, so it is ignored.", spectrum->rest_hz);
    spectrum->rest_hz = NAN;
}

struct spectrum *spectrum_read(struct cube *cube, const struct world_source *source, struct error *err)
{
    g_autofree char *type = g_ascii_strup(header_axis_text(source->header, "CTYPE", source->axes[2]), -1);
    struct spectral_axis axis = {.cube = cube, .header = source->header, .index = source->axes[2], .type = type};
    g_autofree struct spectrum *spectrum =
        g_malloc0(sizeof *spectrum + (size_t)MAX(cube->shape[2], 2) * sizeof(double));
    spectrum->count = MAX(cube->shape[2], 2);
    spectral_read_type(&axis, spectrum);
    if (!*type && spectrum->kind == SPECTRAL_OTHER) {
        error_set(err, "there is no CTYPE%d", axis.index + 1);
        return NULL;
    }
    spectrum->rest_hz = spectral_read_rest(&axis);
    double reference = header_axis_number(axis.header, "CRVAL", axis.index, 0);
    bool ok = world_axis_check(axis.header, axis.index, err) && read_offsets(&axis, spectrum, err) &&
              (g_str_equal(axis.algorithm, "TAB") ? apply_table(&axis, source->file, reference, spectrum, err)
                                                  : apply_formula(&axis, reference, spectrum, err)) &&
              check_values(spectrum, err);
    if (ok)
        check_rest(spectrum, cube);
    return ok ? g_steal_pointer(&spectrum) : NULL;
}

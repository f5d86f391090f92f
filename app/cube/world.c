#include "cube/world/parts.h"

#include "base/text.h"

static void clear(void *data)
{
    struct world *world = data;
    sky_unref(world->sky);
    g_free(world->spectrum);
}

struct world *world_ref(struct world *world)
{
    return world ? g_atomic_rc_box_acquire(world) : NULL;
}

void world_unref(struct world *world)
{
    if (world)
        g_atomic_rc_box_release_full(world, clear);
}

struct world *world_with_spectrum(const struct world *world, struct spectrum *spectrum)
{
    struct world *result = g_atomic_rc_box_new(struct world);
    *result = world ? *world : (struct world){.beam_deg = {NAN, NAN, NAN}};
    sky_ref(result->sky);
    result->spectrum = spectrum;
    return result;
}

void cube_copy_labels(struct cube *cube, const struct cube *like)
{
    cube->hdu = like->hdu;
    memcpy(cube->unit, like->unit, sizeof cube->unit);
    memcpy(cube->object, like->object, sizeof cube->object);
    cube->is_model = like->is_model;
}

struct cube *cube_create_like(const struct cube *like, struct cube_reader reader)
{
    struct cube *cube = cube_create(like->shape, reader);
    cube_copy_labels(cube, like);
    cube->depth_reversed = like->depth_reversed;
    cube->pixel_aspect = like->pixel_aspect;
    cube->world = world_ref(like->world);
    return cube;
}

/* The largest unit in which the first channel still has a whole part; ångströms for visible light. */
static struct unit display_unit(const struct spectrum *spectrum)
{
    static const struct {
        double from_si;
        struct unit unit;
    } units[] = {{1e12, {UNIT_FREQUENCY, "THz", 1e12}}, {2e9, {UNIT_FREQUENCY, "GHz", 1e9}},
                 {0, {UNIT_FREQUENCY, "MHz", 1e6}},     {1, {UNIT_LENGTH, "m", 1}},
                 {1e-3, {UNIT_LENGTH, "mm", 1e-3}},     {1e-6, {UNIT_LENGTH, "µm", 1e-6}},
                 {0, {UNIT_LENGTH, "Å", 1e-10}}};
    double middle = spectrum->values[spectrum->count / 2];
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (units[i].unit.dimension == spectral_type(spectrum->kind)->dimension && middle >= units[i].from_si)
            return units[i].unit;
    return (struct unit){UNIT_UNKNOWN, spectrum->unit, spectrum->unit_si};
}

static void copy_printable(char *to, size_t size, const char *text)
{
    g_autofree char *printable = text_printable(text);
    const char *end;
    g_strlcpy(to, printable, size);
    g_utf8_validate(to, -1, &end);
    to[end - to] = 0;
}

static struct world_axis depth_axis(const struct spectrum *spectrum)
{
    bool velocity = spectrum_has_velocity(spectrum);
    struct unit unit = velocity ? (struct unit){UNIT_VELOCITY, "km/s", 1e3} : display_unit(spectrum);
    const char *quantity = spectral_type(velocity ? spectrum_velocity_kind(spectrum) : spectrum->kind)->name;
    if (spectrum->kind == SPECTRAL_OTHER && *spectrum->label)
        quantity = spectrum->label;
    g_autofree char *name = *spectrum->frame ? g_strdup_printf("%s (%s)", quantity, spectrum->frame) : NULL;
    struct world_axis axis = {.quantity = velocity                           ? WORLD_VELOCITY
                                          : unit.dimension == UNIT_LENGTH    ? WORLD_WAVELENGTH
                                          : unit.dimension == UNIT_FREQUENCY ? WORLD_FREQUENCY
                                                                             : WORLD_OTHER};
    copy_printable(axis.name, sizeof axis.name, name ? name : quantity);
    copy_printable(axis.unit, sizeof axis.unit, unit.name);
    return axis;
}

struct world_axis world_axis(const struct world *world, int axis)
{
    static const struct world_axis indices[] = {
        {.name = "x", .unit = "pixel"}, {.name = "y", .unit = "pixel"}, {.name = "Channel"}};
    if (axis == 2)
        return spectrum_of(world) ? depth_axis(world->spectrum) : indices[axis];
    return sky_of(world) ? sky_frame_axis(sky_frame(world->sky), axis) : indices[axis];
}

bool world_sky(const struct world *world, double x, double y, double lon_lat[2])
{
    double pair[1][2] = {{x, y}};
    if (sky_of(world)) {
        sky_from_pixels(world->sky, 1, pair);
        pair[0][0] = fmod(pair[0][0] - 360 * floor(pair[0][0] / 360), 360);
    }
    memcpy(lon_lat, pair, sizeof pair);
    return sky_of(world) != NULL;
}

double world_depth(const struct world *world, double z)
{
    const struct spectrum *spectrum = spectrum_of(world);
    if (!spectrum)
        return z;
    if (spectrum_has_velocity(spectrum))
        return spectrum_velocity_kms(spectrum, z);
    return spectrum_value(spectrum, z) / display_unit(spectrum).factor;
}

double world_spectral_si(const struct world *world, double z)
{
    const struct spectrum *spectrum = spectrum_of(world);
    return spectrum && spectrum->kind != SPECTRAL_OTHER ? spectrum_value(spectrum, z) : NAN;
}

struct world_facts world_facts(const struct world *world)
{
    struct world_facts facts = {.rest_hz = NAN, .beam_deg = {NAN, NAN, NAN}};
    if (world)
        memcpy(facts.beam_deg, world->beam_deg, sizeof facts.beam_deg);
    if (sky_of(world))
        facts.sky_frame = sky_frame(world->sky)->name;
    const struct spectrum *spectrum = spectrum_of(world);
    if (spectrum && spectrum->kind != SPECTRAL_OTHER) {
        facts.spectral_type = spectral_type(spectrum->kind)->code;
        facts.spectral_unit = unit_si(spectral_type(spectrum->kind)->dimension).name;
        facts.spectral_frame = *spectrum->frame ? spectrum->frame : NULL;
        facts.rest_hz = spectrum->rest_hz;
    }
    return facts;
}

#include "render/overlay/words.h"

#include "render/overlay/ruler.h"
#include "scene/look.h"

/* The numerals of an angle carry their own unit. */
static bool needs_unit(const struct world_axis *axis)
{
    return *axis->unit && axis->quantity != WORLD_LONGITUDE && axis->quantity != WORLD_LATITUDE;
}

char *words_axis(const struct world_axis *axis)
{
    return needs_unit(axis) ? g_strdup_printf("%s, %s", axis->name, axis->unit) : g_strdup(axis->name);
}

char *words_axis_briefly(const struct world_axis *axis)
{
    return needs_unit(axis) && axis->quantity != WORLD_INDEX ? g_strdup(axis->unit) : words_quantity(axis);
}

char *words_quantity(const struct world_axis *axis)
{
    switch (axis->quantity) {
    case WORLD_VELOCITY:
        return g_strdup("velocity");
    case WORLD_WAVELENGTH:
        return g_strdup("wavelength");
    case WORLD_FREQUENCY:
        return g_strdup("frequency");
    case WORLD_INDEX:
        return g_ascii_strdown(axis->name, -1);
    default:
        return g_strchomp(g_strndup(axis->name, strcspn(axis->name, "(")));
    }
}

static char *name_line(const struct dataset *dataset, const struct dataset_line *line)
{
    if (line->range)
        return notation_unit(line->rest ? line->rest : line->range);
    return g_path_get_basename(dataset->file ? dataset->file : dataset->model);
}

char *words_ratio(const struct subject *subject)
{
    if (!subject_second_layer(subject))
        return NULL;
    const struct dataset *first = subject->desc.content->layers[ROLE_FIRST]->dataset;
    const struct dataset *second = subject_second_layer(subject)->dataset;
    g_autofree char *above = name_line(second, second->ratio_line.range ? &second->ratio_line : &second->line);
    g_autofree char *below = name_line(first, &first->line);
    return g_strdup_printf("Ratio of %s to %s", above, below);
}

static bool is_distance(const char *unit)
{
    static const char *const units[] = {"pc", "kpc", "mpc", "gpc", "au", "lyr", NULL};
    g_autofree char *lower = g_ascii_strdown(unit, -1);
    return g_strv_contains(units, lower);
}

char *words_depth(const struct cube *cube)
{
    struct world_axis axis = world_axis(cube->world, 2);
    if (axis.quantity == WORLD_INDEX)
        return g_strdup("Depth is the channel number");
    if (is_distance(axis.unit))
        return g_strdup("Depth is distance");
    g_autofree char *quantity = words_quantity(&axis);
    /* An axis of some other kind may well be a distance. */
    return g_strdup_printf("Depth is %s%s", quantity, axis.quantity == WORLD_OTHER ? "" : ", not distance");
}

/* To the largest power of ten of the notation's last unit that still tells neighbouring voxels apart. */
static struct numeral to_a_voxel(enum notation notation, double value, double voxel_size)
{
    double unit = notation == NOTATION_HOURS ? 1.0 / 240 : notation == NOTATION_SEXAGESIMAL ? 1.0 / 3600 : 1;
    double digits = CLAMP(floor(log10(voxel_size / unit / 2)), -30, 0);
    return notation_format(notation, value, notation == NOTATION_WHOLE ? 1 : unit * pow(10, digits));
}

static struct numeral depth_of(const struct world *world, double channel)
{
    double width = fabs(world_depth(world, channel + 0.5) - world_depth(world, channel - 0.5));
    return to_a_voxel(NOTATION_DECIMAL, world_depth(world, channel), width / 5);
}

static char *describe_channel(const struct world *world, double channel)
{
    struct world_axis axis = world_axis(world, 2);
    if (axis.quantity == WORLD_INDEX)
        return g_strdup_printf("Channel %d", (int)channel);
    return g_strdup_printf("Channel %d at %s %s", (int)channel, depth_of(world, channel).text, axis.unit);
}

/* By the point of the cut that is nearest the middle of the sky. */
static char *describe_cut(const struct cube *cube, struct plane plane, double angle_deg)
{
    vec3 normal = plane.normal, point = vec3_of((cube->shape[0] - 1) / 2.0, (cube->shape[1] - 1) / 2.0, 0);
    point = vec3_add(point, vec3_scale(normal, (plane.offset - vec3_dot(normal, point)) / vec3_dot(normal, normal)));
    double sky[2], step[2];
    bool has_sky = world_sky(cube->world, point.x, point.y, sky);
    ruler_sky_step(cube->world, point.x, point.y, (double[]){normal.y, -normal.x}, step);
    double size = hypot(step[0], step[1]);
    if (!has_sky || !(size > 0) || !isfinite(sky[0]))
        return g_strdup_printf("Cut through x %ld, y %ld at %ld° from the x axis", lround(point.x), lround(point.y),
                               (lround(angle_deg) % 180 + 180) % 180);
    return g_strdup_printf("Cut through %s %s at position angle %ld°",
                           to_a_voxel(notation_of(cube->world, 0), sky[0], size).text,
                           to_a_voxel(notation_of(cube->world, 1), sky[1], size).text,
                           (lround(degrees_of(atan2(step[0], step[1]))) + 180) % 180);
}

char *words_slice(const struct look *look, const struct cube *cube)
{
    if (look->slice == SLICE_OFF)
        return NULL;
    if (look->slice == SLICE_PV && look->slice_tilt_deg != 0)
        return g_strdup_printf("Oblique cut, %ld° from the spectral axis", lround(fabs(look->slice_tilt_deg)));
    struct plane plane = look_slice_plane(look, cube);
    return look->slice == SLICE_CHANNEL ? describe_channel(cube->world, plane.offset)
                                        : describe_cut(cube, plane, look->slice_angle_deg);
}

char *words_credit(const struct subject *subject)
{
    const char *first = subject->desc.content->layers[ROLE_FIRST]->dataset->credit;
    const char *second = subject_second_layer(subject) ? subject_second_layer(subject)->dataset->credit : NULL;
    if (first && second && !g_str_equal(first, second))
        return g_strdup_printf("%s; %s", first, second);
    return g_strdup(first ? first : second ? second : "");
}

static char *describe_value(const struct cube *cube, float value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *unit = notation_unit(cube->unit);
    if (isnan(value))
        return g_strdup("Blank");
    return g_strchomp(g_strdup_printf("%s %s", g_ascii_formatd(number, sizeof number, "%.6g", value), unit));
}

static bool sky_numerals(const struct world *world, double x, double y, struct numeral numerals[2])
{
    double sky[2], step[2];
    if (!isfinite(x + y) || !world_sky(world, x, y, sky) || !isfinite(sky[0]))
        return false;
    ruler_sky_step(world, x, y, (double[]){1, 0}, step);
    for (int axis = 0; axis < 2; axis++)
        numerals[axis] = to_a_voxel(notation_of(world, axis), sky[axis], fmax(hypot(step[0], step[1]), 1e-9));
    return true;
}

char *words_sky(const struct world *world, double x, double y)
{
    struct numeral numerals[2];
    return sky_numerals(world, x, y, numerals) ? g_strdup_printf("%s %s", numerals[0].text, numerals[1].text) : NULL;
}

char *words_spectral(const struct world *world, double channel)
{
    return g_strchomp(g_strdup_printf("%s %s", depth_of(world, channel).text, world_axis(world, 2).unit));
}

static void add_sky_position(GPtrArray *lines, const struct world *world, int x, int y)
{
    struct numeral numerals[2];
    bool is_known = sky_numerals(world, x, y, numerals);
    for (int axis = 0; is_known && axis < 2; axis++)
        g_ptr_array_add(lines, g_strdup_printf("%s %s", world_axis(world, axis).name, numerals[axis].text));
}

char **words_reading(const struct cube *cube, const int voxel[3], const struct profile *profile)
{
    GPtrArray *lines = g_ptr_array_new();
    if (profile)
        g_ptr_array_add(lines, describe_value(cube, profile->values[voxel[2]]));
    add_sky_position(lines, cube->world, voxel[0], voxel[1]);
    struct world_axis axis = world_axis(cube->world, 2);
    if (axis.quantity != WORLD_INDEX)
        g_ptr_array_add(lines, g_strdup_printf("%s %s %s", axis.name, depth_of(cube->world, voxel[2]).text, axis.unit));
    g_ptr_array_add(lines, g_strdup_printf("Voxel %d, %d, %d", voxel[0], voxel[1], voxel[2]));
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

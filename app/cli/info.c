/* vitrine info */
#include "cli/info.h"
#include "base/text.h"
#include "cube/statistics.h"
#include "cube/world.h"
#include "cube/world/spectrum.h"
#include "show/content.h"

#include <stdio.h>

static json_t *text_or_null(const char *text)
{
    return text && *text ? text_json(text) : json_null();
}

static json_t *peak_json(const struct cube *cube, const struct statistics *statistics)
{
    if (isnan(statistics->max))
        return json_pack("{s:n, s:n, s:n, s:n, s:n}", "voxel", "lon", "lat", "spectral", "velocity_kms");
    const int *peak = statistics->peak;
    double sky[2];
    if (!world_sky(cube->world, peak[0], peak[1], sky))
        sky[0] = sky[1] = NAN;
    bool has_velocity = world_axis(cube->world, 2).quantity == WORLD_VELOCITY;
    return json_pack("{s:[iii], s:o, s:o, s:o, s:o}", "voxel", peak[0], peak[1], peak[2], "lon", number_json(sky[0]),
                     "lat", number_json(sky[1]), "spectral", number_json(world_spectral_si(cube->world, peak[2])),
                     "velocity_kms", number_json(has_velocity ? world_depth(cube->world, peak[2]) : NAN));
}

static json_t *depth_json(const struct cube *cube)
{
    struct world_axis axis = world_axis(cube->world, 2);
    return json_pack("{s:s, s:o, s:o, s:o}", "name", axis.name, "unit", text_or_null(axis.unit), "first",
                     number_json(world_depth(cube->world, 0)), "last",
                     number_json(world_depth(cube->world, cube->shape[2] - 1)));
}

static void add_coordinates(json_t *object, const struct cube *cube)
{
    struct world_facts facts = world_facts(cube->world);
    const double *beam = facts.beam_deg;
    json_object_update_new(
        object, json_pack("{s:o, s:f, s:o, s:o, s:o, s:o, s:o, s:o?}", "sky_frame", text_or_null(facts.sky_frame),
                          "pixel_aspect", cube->pixel_aspect, "spectral_type", text_or_null(facts.spectral_type),
                          "spectral_unit", text_or_null(facts.spectral_unit), "spectral_frame",
                          text_or_null(facts.spectral_frame), "rest_frequency_hz", number_json(facts.rest_hz), "depth",
                          depth_json(cube), "beam_deg", json_pack("[fff]", beam[0], beam[1], beam[2])));
}

static json_t *source_json(const struct catalogue_row *row)
{
    const int *start = row->bounds.start, *size = row->bounds.size;
    json_t *bounds = row->has_bounds ? json_array() : NULL;
    for (int axis = 0; bounds && axis < 3; axis++)
        json_array_append_new(bounds, json_pack("[ii]", start[axis], start[axis] + size[axis] - 1));
    return json_pack("{s:I, s:s, s:[ooo], s:b, s:o?}", "id", (json_int_t)row->id, "name", row->name, "voxel",
                     number_json(row->voxel[0]), number_json(row->voxel[1]), number_json(row->voxel[2]), "outside",
                     row->is_outside, "bounds", bounds);
}

static json_t *catalogue_json(const struct catalogue *catalogue)
{
    if (!catalogue)
        return json_null();
    json_t *columns = json_array(), *sources = json_array();
    for (int i = 0; i < table_column_count(catalogue->table); i++) {
        const struct column *column = table_column(catalogue->table, i);
        json_array_append_new(columns, json_pack("{s:s, s:s}", "name", column->name, "unit", column->unit));
    }
    for (int row = 0; row < catalogue->count; row++)
        json_array_append_new(sources, source_json(catalogue->rows + row));
    return json_pack("{s:i, s:i, s:o, s:o}", "total", catalogue->count, "outside", catalogue->outside_count, "columns",
                     columns, "sources", sources);
}

static void print_json(const struct cube *cube, const struct statistics *statistics, const struct catalogue *catalogue)
{
    const int *shape = cube->shape;
    json_auto_t *object =
        json_pack("{s:o?, s:[iii], s:o, s:o, s:b, s:o, s:o, s:o, s:o, s:I, s:o}", "hdu",
                  cube->hdu < 0 ? NULL : json_integer(cube->hdu), "shape", shape[0], shape[1], shape[2], "unit",
                  text_or_null(cube->unit), "object", text_or_null(cube->object), "model", cube->is_model, "min",
                  number_json(statistics->min), "max", number_json(statistics->max), "median",
                  number_json(statistics->median), "sigma", number_json(statistics->sigma), "blank",
                  (json_int_t)statistics->blank_count, "peak", peak_json(cube, statistics));
    add_coordinates(object, cube);
    json_object_set_new(object, "catalogue", catalogue_json(catalogue));
    json_t *notes = json_array();
    for (guint i = 0; i < cube->notes->len; i++)
        json_array_append_new(notes, text_json(cube->notes->pdata[i]));
    json_object_set_new(object, "notes", notes);
    json_dumpf(object, stdout, JSON_ENSURE_ASCII);
    putchar('\n');
}

void info_row(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(text);
    printf("%-10s %s\n", label, g_strchomp(printable));
}

static void print_coordinates(const struct cube *cube)
{
    struct world_facts facts = world_facts(cube->world);
    struct world_axis depth = world_axis(cube->world, 2);
    double centre[2];
    if (world_sky(cube->world, (cube->shape[0] - 1) / 2.0, (cube->shape[1] - 1) / 2.0, centre))
        info_row("Centre", "%s %.6f deg, %s %.6f deg", world_axis(cube->world, 0).name, centre[0],
                 world_axis(cube->world, 1).name, centre[1]);
    info_row("Depth", "%s, %.8g to %.8g %s", depth.name, world_depth(cube->world, 0),
             world_depth(cube->world, cube->shape[2] - 1), depth.unit);
    if (!isnan(facts.rest_hz))
        info_row("Rest", "%.10g GHz, or %.8g µm in vacuum", facts.rest_hz * 1e-9, speed_of_light / facts.rest_hz * 1e6);
    if (!isnan(facts.beam_deg[0]))
        info_row("Beam", "%.4g x %.4g arcsec at %.4g deg", facts.beam_deg[0] * 3600, facts.beam_deg[1] * 3600,
                 facts.beam_deg[2]);
}

static void print_values(const struct cube *cube, const struct statistics *statistics)
{
    const int *peak = statistics->peak;
    struct world_axis depth = world_axis(cube->world, 2);
    info_row("Range", "%.7g to %.7g %s", statistics->min, statistics->max, cube->unit);
    info_row("Median", "%.7g %s", statistics->median, cube->unit);
    info_row("Sigma", "%.7g %s", statistics->sigma, cube->unit);
    g_autoptr(GString) place = g_string_new(NULL);
    double sky[2];
    if (world_sky(cube->world, peak[0], peak[1], sky))
        g_string_append_printf(place, "; %.6f deg, %.6f deg", sky[0], sky[1]);
    if (depth.quantity != WORLD_INDEX)
        g_string_append_printf(place, "; %.8g %s", world_depth(cube->world, peak[2]), depth.unit);
    info_row("Peak", "voxel %d, %d, %d%s", peak[0], peak[1], peak[2], place->str);
}

void info_source_row(const char *source, bool is_model)
{
    info_row("Source", "%s%s", source, is_model ? " (a model, not an observation)" : "");
}

static void print_text(const char *source, const struct cube *cube, const struct statistics *statistics,
                       const struct catalogue *catalogue)
{
    info_source_row(source, cube->is_model);
    if (cube->hdu >= 0)
        info_row("HDU", "%d", cube->hdu);
    if (*cube->object)
        info_row("Object", "%s", cube->object);
    info_row("Shape", "%d x %d x %d", cube->shape[0], cube->shape[1], cube->shape[2]);
    print_coordinates(cube);
    if (!isnan(statistics->max))
        print_values(cube, statistics);
    struct region whole = cube_region(cube);
    info_row("Blank", "%" G_GUINT64_FORMAT " of %zu voxels", statistics->blank_count, region_voxels(&whole));
    if (catalogue)
        info_row("Catalogue", "%d sources in %d columns; %d outside the cube", catalogue->count,
                 table_column_count(catalogue->table), catalogue->outside_count);
    for (guint i = 0; i < cube->notes->len; i++)
        info_row(i == 0 ? "Notes" : "", "%s", (char *)cube->notes->pdata[i]);
}

static void note_findings(struct cube *cube, const struct statistics *statistics)
{
    double sky[2];
    if (cube->met_overflow)
        cube_note(cube, "Some values are too large for 32-bit floats; they count as blank.");
    if (isnan(statistics->max))
        cube_note(cube, "Every voxel is blank, so there are no statistics and no peak.");
    else if (world_sky(cube->world, statistics->peak[0], statistics->peak[1], sky) && isnan(sky[0]))
        cube_note(cube, "The peak lies outside the projection, so it has no sky position.");
    if (statistics->sigma == 0)
        cube_note(cube, "Most voxels hold one value, so sigma is 0 and does not measure noise.");
}

/* Opens the files that the scene also names, to tell how they are matched to the cube. */
static bool note_companion(const struct data_key *key, enum role role, struct cube *cube, struct error *err)
{
    struct cube *companion = content_open_cube(key, role, cube, NULL, NULL, err);
    if (!companion)
        return false;
    for (guint i = 0; i < companion->notes->len; i++)
        cube_note(cube, "%s: %s", role == ROLE_MASK ? "Mask" : "Second cube", (char *)companion->notes->pdata[i]);
    cube_unref(companion);
    return true;
}

static bool note_catalogue(const struct data_key *key, struct cube *cube, struct catalogue **catalogue,
                           struct error *err)
{
    *catalogue = content_open_catalogue(key, cube, err);
    for (guint i = 0; *catalogue && i < (*catalogue)->notes->len; i++)
        cube_note(cube, "Catalogue: %s", (char *)(*catalogue)->notes->pdata[i]);
    return *catalogue != NULL;
}

bool info_run(const struct options *options, struct error *err)
{
    struct scene scene;
    if (!options_scene(options, &scene, err))
        return false;
    const struct data_key *key = &scene.look.data;
    struct dataset *graph = content_find_graph(key);
    if (graph)
        return info_describe_scene(options, graph, key->detail, err);
    struct cube *cube = content_open_cube(key, ROLE_FIRST, NULL, NULL, NULL, err);
    struct statistics statistics;
    struct catalogue *catalogue = NULL;
    bool ok = cube && (!*key->ratio_with || note_companion(key, ROLE_SECOND, cube, err)) &&
              (!*key->mask_with || note_companion(key, ROLE_MASK, cube, err)) &&
              (!*key->catalogue_with || note_catalogue(key, cube, &catalogue, err)) &&
              statistics_measure(cube, &statistics, err);
    if (ok) {
        note_findings(cube, &statistics);
        if (options->json)
            print_json(cube, &statistics, catalogue);
        else
            print_text(options->source, cube, &statistics, catalogue);
    }
    catalogue_unref(catalogue);
    cube_unref(cube);
    return ok;
}

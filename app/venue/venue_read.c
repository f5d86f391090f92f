/* From a name to a finished venue: its file, its meshes and its blends. */
#include "base/file.h"
#include "base/job.h"
#include "base/suggest.h"
#include "scene/stereo.h"
#include "venue/blend.h"
#include "venue/venue_file.h"
#include "venue/warp.h"

extern const struct embedded_file embedded_venues[];

/* In pixels of a master, for finding which projectors light a direction. */
enum { INVERSE_SIDE = 2048 };
enum { LARGEST_MASTER = 8192, LARGEST_FRONT = 65536 };

struct mesh_file {
    char *path, *digest; /* NULL for an output that has no mesh */
    double master_side;
    bool has_failed;
    struct error err;
};

struct reading {
    struct venue_reader reader;
    GChecksum *checksum;
    struct mesh_file *meshes; /* one for each output, while they are read */
    struct warp *inverses[VENUE_MOST_OUTPUTS];
    double master_side; /* the most that any mesh can use */
};

bool venue_is_bundled(const char *source)
{
    return embedded_find_config(embedded_venues, source);
}

char **venue_bundled_names(void)
{
    return embedded_config_names(embedded_venues);
}

static bool refuse_unknown(const char *source, struct error *err)
{
    g_auto(GStrv) names = venue_bundled_names();
    g_autofree char *list = g_strjoinv(", ", names);
    return error_set(err, "there is no venue %.500s; the bundled ones are %s", source, list);
}

static bool load(config_t *config, const char *source, struct error *err)
{
    return config_load_source(config, embedded_venues, source, err) ||
           (!g_file_test(source, G_FILE_TEST_EXISTS) && refuse_unknown(source, err));
}

bool venue_recognise(const char *source)
{
    static const char *const telling[] = {"outputs", "screens", "every-output", "viewer"};
    if (!venue_is_bundled(source) && !file_has_extension(source, ".cfg"))
        return false;
    config_t config;
    struct error err;
    bool is_read = load(&config, source, &err), is_venue = false;
    for (size_t i = 0; is_read && i < G_N_ELEMENTS(telling); i++)
        is_venue |= config_member(config_root_setting(&config), telling[i]) != NULL;
    config_destroy(&config);
    return is_venue;
}

// NOLINTNEXTLINE(misc-no-recursion): a venue without faults is four groups deep
static void note_entries(struct reading *reading, const config_setting_t *entry, const char *folder)
{
    g_autofree char *text = config_text(entry), *line = g_strconcat(entry_name(entry), "=", text, NULL);
    g_checksum_update(reading->checksum, (const guchar *)line, (gssize)strlen(line) + 1);
    if (config_setting_source_file(entry)) {
        g_autofree char *included = file_resolve(config_setting_source_file(entry), folder);
        venue_note_file(reading->reader.venue, included);
    }
    for (int i = 0; !text && i < config_setting_length(entry); i++)
        note_entries(reading, config_item(entry, i), folder);
}

/* A bundled venue's mesh is bundled too. The caller frees the text. */
static char *read_mesh_text(const char *path, size_t *length, struct error *err)
{
    const struct embedded_file *bundled = embedded_find(embedded_venues, path);
    if (!bundled)
        return file_read(path, MESH_MAX_MB, length, err);
    *length = (size_t)(bundled->end - bundled->start);
    return g_strdup(bundled->start);
}

static bool read_mesh(struct reading *reading, size_t index, struct error *err)
{
    struct output *output = &reading->reader.venue->outputs[index];
    struct mesh_file *file = &reading->meshes[index];
    size_t length = 0;
    g_autofree char *text = read_mesh_text(file->path, &length, err);
    int eye[2];
    stereo_eye_shape(output->stereo, output->size[0], output->size[1], eye);
    g_autofree struct warp_mesh *mesh =
        text ? warp_mesh_parse(file->path, text, length, (double)eye[0] / eye[1], err) : NULL;
    if (!mesh)
        return false;
    file->digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)text, length);
    file->master_side = sqrt(eye[0] * eye[1] / warp_mesh_reduction(mesh));
    output->warp = warp_of_mesh(mesh, IN_PICTURE, eye, err);
    if (output->warp && output->blends)
        reading->inverses[index] = warp_of_mesh(mesh, IN_MASTER, (int[]){INVERSE_SIDE, INVERSE_SIDE}, err);
    if (!output->warp || (output->blends && !reading->inverses[index]))
        return error_prefix(err, "%s", file->path);
    for (int i = 0; i < output->warp->size[0] * output->warp->size[1]; i++)
        output->warp->nodes[i].gain =
            powf(fmaxf(output->warp->nodes[i].gain, 0), (float)reading->reader.mesh_gammas[index]);
    return true;
}

/* A fault does not stop the others, so that all are listed. */
static bool try_mesh(void *context, size_t index, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    struct reading *reading = context;
    struct mesh_file *file = &reading->meshes[index];
    file->has_failed = file->path && !read_mesh(reading, index, &file->err);
    return true;
}

static void read_meshes(struct reading *reading, const char *folder)
{
    struct venue_reader *reader = &reading->reader;
    size_t count = (size_t)reader->venue->output_count;
    reading->meshes = g_new0(struct mesh_file, count);
    for (size_t i = 0; i < count; i++) {
        char **path = &reading->meshes[i].path;
        g_autofree char *name = entry_text(&reader->file, reader->meshes[i]);
        *path = !name || venue_is_bundled(reader->venue->source) ? g_strdup(name) : file_resolve(name, folder);
        if (*path && !embedded_find(embedded_venues, *path))
            venue_note_file(reader->venue, *path);
    }
    parallel_for(count, try_mesh, reading, NULL, &(struct error){0});
    for (size_t i = 0; i < count; i++) {
        struct mesh_file *file = &reading->meshes[i];
        if (file->has_failed)
            config_fault(&reader->file, reader->meshes[i], "%s", file->err.message);
        if (file->digest)
            g_checksum_update(reading->checksum, (const guchar *)file->digest, -1);
        reading->master_side = fmax(reading->master_side, file->master_side);
        g_free(file->path);
        g_free(file->digest);
    }
    g_clear_pointer(&reading->meshes, g_free);
}

/* As many as the first screen's pixels give, or as the sharpest projector can use. */
static double choose_front_rows(const struct venue *venue, double master_side)
{
    for (const struct output *output = venue->outputs; output < venue->outputs + venue->output_count; output++) {
        int shape[2];
        stereo_eye_shape(output->stereo, output->size[0], output->size[1], shape);
        if (output->kind == OUTPUT_SCREEN)
            return fmin(shape[1] * venue->front.height_m / output->screen.height_m, LARGEST_FRONT);
        if (output->kind == OUTPUT_FRUSTUM)
            master_side = fmax(master_side, shape[1] * radians(venue->dome.aperture_deg) /
                                                (output->frustum.top - output->frustum.bottom));
    }
    return CLAMP(master_side, 16, LARGEST_MASTER);
}

static int find_output(const struct venue *venue, const char *name, struct error *err)
{
    struct suggestion suggestion = {.typed = name};
    for (int i = 0; i < venue->output_count; i++) {
        if (g_ascii_strcasecmp(name, venue->outputs[i].name) == 0)
            return i;
        suggestion_offer(&suggestion, venue->outputs[i].name);
    }
    gint64 number;
    if (g_ascii_string_to_signed(name, 10, 1, venue->output_count, &number, NULL))
        return (int)number - 1;
    suggestion_refuse(&suggestion, "output", err);
    return -1;
}

/* A bit for each output; none after a fault. */
static uint64_t choose_outputs(const struct venue *venue, GPtrArray *faults)
{
    g_auto(GStrv) names = g_strsplit(venue->only ? venue->only : "", ",", -1);
    uint64_t wanted = *names ? 0 : UINT64_MAX;
    for (char **name = names; *name; name++) {
        struct error err;
        int index = find_output(venue, g_strstrip(*name), &err);
        if (index < 0) {
            g_ptr_array_add(faults, g_strdup_printf("%s: %s", venue->source, err.message));
            return 0;
        }
        wanted |= UINT64_C(1) << index;
    }
    return wanted;
}

static void read_venue(struct reading *reading, const config_setting_t *root)
{
    struct venue *venue = reading->reader.venue;
    GPtrArray *faults = reading->reader.file.faults;
    guint earlier = faults->len;
    g_autofree char *folder = g_path_get_dirname(venue->source);
    venue_file_read(&reading->reader, root);
    if (faults->len > earlier)
        return;
    note_entries(reading, root, folder);
    read_meshes(reading, folder);
    uint64_t wanted = choose_outputs(venue, faults);
    if (faults->len > earlier)
        return;
    if (venue->front_rows == 0)
        venue->front_rows = choose_front_rows(venue, reading->master_side);
    struct error err;
    if (!blend_outputs(venue, reading->inverses, wanted, &err)) {
        g_ptr_array_add(reading->reader.file.faults, g_strdup_printf("%s: %s", venue->source, err.message));
        return;
    }
    venue_keep_outputs(venue, wanted);
    venue->digest = g_strdup(g_checksum_get_string(reading->checksum));
}

struct venue *venue_read_all(const char *source, const char *only, GPtrArray *faults)
{
    struct venue *venue = venue_create();
    venue->source = venue_is_bundled(source) ? g_strdup(source) : g_canonicalize_filename(source, NULL);
    venue->only = g_strdup(only);
    if (!venue_is_bundled(source))
        venue_note_file(venue, venue->source);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    struct reading reading = {.reader = {.file = {venue->source, faults, true}, .venue = venue}, .checksum = checksum};
    config_t config;
    struct error err;
    if (load(&config, venue->source, &err))
        read_venue(&reading, config_root_setting(&config));
    else
        g_ptr_array_add(faults, g_strdup(err.message));
    config_destroy(&config);
    for (int i = 0; i < VENUE_MOST_OUTPUTS; i++)
        g_free(reading.inverses[i]);
    if (!venue->digest)
        g_clear_pointer(&venue, venue_unref);
    return venue;
}

struct venue *venue_read(const char *source, const char *only, struct error *err)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    struct venue *venue = venue_read_all(source, only, faults);
    config_first_fault(faults, err);
    return venue;
}

#include "show/dataset_file.h"

#include "base/file.h"
#include "base/suggest.h"
#include "base/text.h"
#include "model/scenery/plan.h"
#include "show/model_text.h"
#include "show/settings_file.h"

enum { DATASET_FORMAT = 1 };

struct reader {
    const struct config_file *file;
    struct dataset *dataset;
    char *folder; /* file names are relative to it */
};

struct key {
    const char *name;
    bool (*read)(const struct reader *reader, const char *text, void *member, struct error *err);
    size_t offset;
};

static bool read_text(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member,
                      struct error *err G_GNUC_UNUSED)
{
    *(char **)member = *text ? g_strdup(text) : NULL;
    return true;
}

static bool read_file_name(const struct reader *reader, const char *text, void *member, struct error *err)
{
    if (!*text)
        return error_set(err, "file needs the name of a FITS file");
    g_autofree char *path = file_resolve(text, reader->folder);
    if (strpbrk(text, "\\\n\r\t\f") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(err, "there is no such file; write / between folders, not \\");
    return read_text(reader, path, member, err) && (!reader->file->checks_files || file_check(path, NULL, err));
}

static bool read_format(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member G_GNUC_UNUSED,
                        struct error *err)
{
    double format;
    return (number_parse(text, &format, NULL) && format == DATASET_FORMAT) ||
           error_set(err, "format %s is unknown to this version, which reads format %d", text, DATASET_FORMAT);
}

static bool read_nature(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member, struct error *err)
{
    bool is_model = g_ascii_strcasecmp(text, "model") == 0;
    *(enum nature *)member = is_model ? NATURE_MODEL : NATURE_OBSERVATION;
    return is_model || g_ascii_strcasecmp(text, "observation") == 0 ||
           error_set(err, "nature is \"observation\" or \"model\", not '%s'", text);
}

static bool read_seed(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member, struct error *err)
{
    return model_parse_seed(text, member, err);
}

static bool read_shape(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member, struct error *err)
{
    return model_parse_shape(text, member, err);
}

static bool read_url(const struct reader *reader, const char *text, void *member, struct error *err)
{
    return download_check_url(text, err) && read_text(reader, text, member, err);
}

static bool read_sha256(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member, struct error *err)
{
    return download_parse_sha256(text, member, err);
}

static bool read_bytes(const struct reader *reader G_GNUC_UNUSED, const char *text, void *member, struct error *err)
{
    return download_parse_bytes(text, member, err);
}

#define MEMBER(name) offsetof(struct dataset, name)
static const struct key keys[] = {
    {"format", read_format, 0},
    {"title", read_text, MEMBER(title)},
    {"credit", read_text, MEMBER(credit)},
    {"nature", read_nature, MEMBER(nature)},
    {"file", read_file_name, MEMBER(file)},
    {"download.url", read_url, MEMBER(download.url)},
    {"download.sha256", read_sha256, MEMBER(download.sha256)},
    {"download.bytes", read_bytes, MEMBER(download.bytes)},
    {"download.terms", read_text, MEMBER(download.terms)},
    {"model", read_text, MEMBER(model)},
    {"seed", read_seed, MEMBER(seed)},
    {"shape", read_shape, MEMBER(shape)},
    {"line.range", read_text, MEMBER(line.range)},
    {"line.rest", read_text, MEMBER(line.rest)},
    {"line.continuum", read_text, MEMBER(line.continuum)},
    {"ratio.line.range", read_text, MEMBER(ratio_line.range)},
    {"ratio.line.rest", read_text, MEMBER(ratio_line.rest)},
    {"ratio.line.continuum", read_text, MEMBER(ratio_line.continuum)},
};

static bool read_value(void *context, const char *name, const char *text, struct error *err)
{
    const struct reader *reader = context;
    if (g_str_has_prefix(name, "settings."))
        return settings_file_take(reader->file, &reader->dataset->settings, name + strlen("settings."), text, err);
    struct suggestion suggestion = {.typed = name};
    for (const struct key *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        if (strcmp(key->name, name) == 0)
            return key->read(reader, text, (char *)reader->dataset + key->offset, err);
        suggestion_offer(&suggestion, key->name);
    }
    suggestion_offer(&suggestion, "scene");
    if (setting_find(name, err))
        return error_set(err, "%s belongs inside settings = { ... };", name);
    return suggestion_refuse(&suggestion, "entry", err);
}

static bool check_whole(const struct dataset *dataset, struct error *err)
{
    if (!download_check_whole(&dataset->download, err))
        return false;
    if (dataset->download.url && (dataset->file || dataset->model || dataset->graph))
        return error_set(err, "a download stands in place of a file, a model or a scene");
    if (!dataset->download.url && !!dataset->file + !!dataset->model + !!dataset->graph != 1)
        return error_set(err, "a dataset needs either file = \"cube.fits\"; or model = \"name\"; or scene = { ... };");
    if (!dataset->model && (dataset->seed || dataset->shape[0]))
        return error_set(err, "seed and shape belong to a model, not to a %s", dataset->graph ? "scene" : "file");
    if (dataset->graph && dataset->line.range)
        return error_set(err, "a line is cut from a cube, not from a scene");
    if (dataset->model && dataset->nature == NATURE_OBSERVATION)
        return error_set(err, "a generated cube cannot be called an observation");
    const struct dataset_line *lines[] = {&dataset->line, &dataset->ratio_line};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        if (!lines[i]->range && (lines[i]->rest || lines[i]->continuum))
            return error_set(err, "a line needs a range, such as \"6550..6580 Angstrom\"");
    if (dataset->ratio_line.range && !dataset->line.range)
        return error_set(err, "ratio-line needs a line to be divided by");
    return true;
}

static void check_graph(struct dataset *dataset, const struct config_file *file)
{
    struct plan *plan = plan_read(dataset->graph, file, &(struct plan_desc){.detail = 1});
    dataset->graph_files = g_ptr_array_ref(plan->files);
    plan_destroy(plan);
}

void dataset_file_read(struct dataset *dataset, const config_t *config, const struct config_file *file)
{
    g_autofree char *folder = g_path_get_dirname(dataset->source);
    dataset->graph = config_member(config_root_setting(config), "scene");
    config_walk_except(file, config_root_setting(config), dataset->graph, read_value,
                       &(struct reader){file, dataset, folder});
    if (dataset->graph)
        check_graph(dataset, file);
    struct error err;
    if (!file->faults->len && !check_whole(dataset, &err))
        config_fault(file, config_root_setting(config), "%s", err.message);
    if (!file->faults->len && dataset->download.url)
        dataset->file = download_path(&dataset->download);
    if (dataset->model || (dataset->graph && dataset->nature == NATURE_UNSAID))
        dataset->nature = NATURE_MODEL;
    if (dataset->ratio_line.range && !*dataset->settings.values.look.data.ratio_with)
        patch_set(&dataset->settings, "ratio.with", dataset->source, &err);
}

#include "show/dataset_file.h"

#include "base/suggest.h"
#include "base/text.h"
#include "show/model_text.h"

enum { DATASET_FORMAT = 1, DEEPEST_GROUP = 4 };

struct reader {
    struct dataset *dataset;
    char *folder;     /* file names are relative to it */
    GHashTable *seen; /* the full names read so far: libconfig does not know that two spellings are one name */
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

/* No shell has seen the name, so the home folder is filled in here. */
static char *expand_home(const char *name)
{
    return g_str_has_prefix(name, "~/") ? g_build_filename(g_get_home_dir(), name + 2, NULL) : g_strdup(name);
}

static bool read_file_name(const struct reader *reader, const char *text, void *member, struct error *err)
{
    if (!*text)
        return error_set(err, "file needs the name of a FITS file");
    g_autofree char *name = expand_home(text);
    g_autofree char *path = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(reader->folder, name, NULL);
    if (strpbrk(text, "\\\n\r\t\f") && !g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(err, "there is no such file; write / between folders, not \\");
    return read_text(reader, path, member, err);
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

#define MEMBER(name) offsetof(struct dataset, name)
static const struct key keys[] = {
    {"format", read_format, 0},
    {"title", read_text, MEMBER(title)},
    {"credit", read_text, MEMBER(credit)},
    {"nature", read_nature, MEMBER(nature)},
    {"file", read_file_name, MEMBER(file)},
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

static bool read_setting(const struct reader *reader, const char *name, const char *text, struct error *err)
{
    struct patch *patch = &reader->dataset->settings;
    const struct setting *setting = patch_set(patch, name, text, err);
    if (!setting)
        return false;
    if (setting->flags & SETTING_OF_SITE)
        return error_set(err, "%s belongs to the display, so a dataset cannot set it", name);
    if (setting->type != SETTING_SOURCE || !*(const char *)setting_member(setting, &patch->values))
        return true;
    g_autofree char *expanded = expand_home(text), *source = dataset_resolve_source(expanded, reader->folder);
    return setting_parse(setting, source, &patch->values, err);
}

static bool read_value(const struct reader *reader, const char *name, const char *text, struct error *err)
{
    if (!g_hash_table_add(reader->seen, g_strdup(name)))
        return error_set(err, "%s is given twice", name);
    if (g_str_has_prefix(name, "settings."))
        return read_setting(reader, name + strlen("settings."), text, err);
    struct suggestion suggestion = {.typed = name};
    for (const struct key *key = keys; key < keys + G_N_ELEMENTS(keys); key++) {
        if (strcmp(key->name, name) == 0)
            return key->read(reader, text, (char *)reader->dataset + key->offset, err);
        suggestion_offer(&suggestion, key->name);
    }
    if (setting_find(name, err))
        return error_set(err, "%s belongs inside settings = { ... };", name);
    return suggestion_refuse(&suggestion, "entry", err);
}

/* libconfig names cannot hold a dot, so a hyphen, an underscore or a nested group stands for one. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_GROUP
static bool read_group(const struct reader *reader, const config_setting_t *group, const char *prefix, int depth,
                       struct error *err)
{
    for (int i = 0; i < config_setting_length(group); i++) {
        const config_setting_t *entry = config_setting_get_elem(group, (unsigned)i);
        g_autofree char *own_name = g_strdelimit(g_ascii_strdown(config_setting_name(entry), -1), "-_", '.');
        g_autofree char *name = g_strconcat(prefix, depth ? "." : "", own_name, NULL);
        if (config_setting_is_group(entry) && depth < DEEPEST_GROUP) {
            if (!read_group(reader, entry, name, depth + 1, err))
                return false;
            continue;
        }
        g_autofree char *text = config_text(entry);
        if (text ? !read_value(reader, name, g_strstrip(text), err) : !error_set(err, "%s needs a plain value", name))
            return config_blame(entry, reader->dataset->source, err);
    }
    return true;
}

static bool check_whole(const struct dataset *dataset, struct error *err)
{
    if (!dataset->file == !dataset->model)
        return error_set(err, "%s: a dataset needs either file = \"cube.fits\"; or model = \"name\";", dataset->source);
    if (dataset->file && (dataset->seed || dataset->shape[0]))
        return error_set(err, "%s: seed and shape belong to a model, not to a file", dataset->source);
    if (dataset->model && dataset->nature == NATURE_OBSERVATION)
        return error_set(err, "%s: a generated cube cannot be called an observation", dataset->source);
    const struct dataset_line *lines[] = {&dataset->line, &dataset->ratio_line};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        if (!lines[i]->range && (lines[i]->rest || lines[i]->continuum))
            return error_set(err, "%s: a line needs a range, such as \"6550..6580 Angstrom\"", dataset->source);
    if (dataset->ratio_line.range && !dataset->line.range)
        return error_set(err, "%s: ratio-line needs a line to be divided by", dataset->source);
    return true;
}

bool dataset_file_read(struct dataset *dataset, const config_t *config, struct error *err)
{
    g_autofree char *folder = g_path_get_dirname(dataset->source);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!read_group(&(struct reader){dataset, folder, seen}, config_root_setting(config), "", 0, err) ||
        !check_whole(dataset, err))
        return false;
    if (dataset->model)
        dataset->nature = NATURE_MODEL;
    if (dataset->ratio_line.range && !*dataset->settings.values.look.data.ratio_with)
        return patch_set(&dataset->settings, "ratio.with", dataset->source, err);
    return true;
}

#include "film/ledger.h"

#include "base/file.h"
#include "base/text.h"
#include "show/content.h"
#include "show/translation.h"

#include <sys/stat.h>

void ledger_add(struct ledger *ledger, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments), *printable = text_printable(value);
    va_end(arguments);
    g_string_append_printf(ledger->settings, "%s: %s\n", name, printable);
}

static void hash_text(GChecksum *hash, const char *text)
{
    g_checksum_update(hash, (const guchar *)(text ? text : ""), text ? (gssize)strlen(text) + 1 : 1);
}

static void hash_numbers(GChecksum *hash, const double *numbers, size_t count)
{
    g_checksum_update(hash, (const guchar *)numbers, (gssize)(count * sizeof *numbers));
}

static void hash_cue(GChecksum *hash, const struct cue *cue, const char *language)
{
    const double timing[] = {cue->orbit.kind,   cue->orbit.degrees, cue->orbit.time_s,
                             cue->transition_s, cue->duration_s,    cue->is_via_black};
    hash_numbers(hash, timing, G_N_ELEMENTS(timing));
    for (guint i = 0; i < cue->path->len; i++) {
        const struct waypoint *point = &g_array_index(cue->path, struct waypoint, i);
        hash_numbers(hash, &point->at_s, 1);
        hash_text(hash, point->scene.look.data.source);
        for (const struct setting *setting = settings; setting->name; setting++) {
            g_autofree char *value = setting_format(setting, &point->scene);
            hash_text(hash, value);
        }
    }
    for (guint i = 0; i < cue->captions->len; i++) {
        const struct caption *caption = &g_array_index(cue->captions, struct caption, i);
        hash_numbers(hash, &caption->at_s, 1);
        hash_text(hash, translation_choose(caption->text, language));
    }
}

static bool add_file(struct ledger *ledger, const char *path, struct error *err)
{
    if (!path || !g_path_is_absolute(path) || g_ptr_array_find_with_equal_func(ledger->files, path, g_str_equal, NULL))
        return true;
    g_ptr_array_add(ledger->files, g_strdup(path));
    return file_check(path, NULL, err);
}

static bool add_files_of(struct ledger *ledger, const struct dataset *dataset, struct error *err)
{
    bool ok = add_file(ledger, dataset->source, err) && add_file(ledger, dataset->file, err);
    for (guint i = 0; ok && dataset->graph_files && i < dataset->graph_files->len; i++)
        ok = add_file(ledger, dataset->graph_files->pdata[i], err);
    return ok;
}

/* As it was read, since parts of its file may be included from others. */
static void hash_dataset(GChecksum *hash, const struct dataset *dataset)
{
    const struct dataset_line *line = &dataset->line, *second = &dataset->ratio_line;
    const char *texts[] = {dataset->title,  dataset->credit, dataset->model, line->range,      line->rest,
                           line->continuum, second->range,   second->rest,   second->continuum};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        hash_text(hash, texts[i]);
    const double numbers[] = {(double)dataset->seed, dataset->shape[0], dataset->shape[1], dataset->shape[2],
                              dataset->nature};
    hash_numbers(hash, numbers, G_N_ELEMENTS(numbers));
    g_autofree char *graph = NULL;
    FILE *stream = dataset->graph ? open_memstream(&graph, &(size_t){0}) : NULL;
    if (stream) {
        config_write(dataset->config, stream);
        fclose(stream);
    }
    hash_text(hash, graph);
}

static bool add_datasets(struct ledger *ledger, GChecksum *hash, const struct cue *cue, struct error *err)
{
    const struct look *look = &cue_start(cue)->look;
    bool ok = look_check_files(look, err) && add_file(ledger, look->data.catalogue_with, err);
    for (enum role role = 0; ok && role < ROLE_COUNT; role++) {
        if (!*data_key_source(&look->data, role))
            continue;
        struct dataset *dataset = dataset_read(data_key_source(&look->data, role), err);
        ok = dataset && add_files_of(ledger, dataset, err);
        if (ok)
            hash_dataset(hash, dataset);
        dataset_destroy(dataset);
    }
    return ok || error_prefix(err, "%s", cue->place);
}

/* Folders are left out, since a ledger travels with its frames. */
static char *stamp_files(const GPtrArray *files)
{
    GString *stamps = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        struct stat status = {0};
        stat(files->pdata[i], &status);
        g_autofree char *base = g_path_get_basename(files->pdata[i]), *name = text_printable(base);
        g_string_append_printf(stamps, "the file %s: %jd bytes, modified %jd.%09ld\n", name, (intmax_t)status.st_size,
                               (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
    return g_string_free(stamps, false);
}

static void add_settings(struct ledger *ledger, const struct reel *reel)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (!(setting->flags & SETTING_OF_SITE) && !patch_has(&reel->show->overrides, setting))
            continue;
        g_autofree char *value = setting_format(setting, &reel->site), *base = g_path_get_basename(value);
        ledger_add(ledger, setting->name, "%s", setting->type == SETTING_SOURCE ? base : value);
    }
}

bool ledger_open(struct ledger *ledger, const struct reel *reel, struct error *err)
{
    *ledger = (struct ledger){g_string_new(NULL), g_ptr_array_new_with_free_func(g_free), NULL};
    ledger_add(ledger, "Vitrine's version", VITRINE_VERSION);
    ledger_add(ledger, "--fps", "%.17g", reel->fps);
    ledger_add(ledger, "the range of cues", "%d to %d", reel->first_cue, reel->last_cue);
    add_settings(ledger, reel);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    /* The first cue's transition shows the cue before it. */
    for (int number = MAX(1, reel->first_cue - 1); number <= reel->last_cue; number++) {
        hash_cue(hash, show_cue(reel->show, number), reel->site.language);
        if (!add_datasets(ledger, hash, show_cue(reel->show, number), err))
            return false;
    }
    ledger_add(ledger, "the show", "%s", g_checksum_get_string(hash));
    ledger->stamps = stamp_files(ledger->files);
    return true;
}

void ledger_clear(struct ledger *ledger)
{
    if (!ledger->settings)
        return;
    g_string_free(ledger->settings, true);
    g_ptr_array_unref(ledger->files);
    g_free(ledger->stamps);
}

char *ledger_text(const struct ledger *ledger)
{
    return g_strconcat(ledger->settings->str, ledger->stamps, NULL);
}

bool ledger_check_files(const struct ledger *ledger, struct error *err)
{
    g_autofree char *stamps = stamp_files(ledger->files), *changed = ledger_difference(ledger->stamps, stamps);
    return !changed || error_set(err, "%s changed while the film was being made", changed);
}

char *ledger_difference(const char *a, const char *b)
{
    g_auto(GStrv) first = g_strsplit(a, "\n", -1);
    g_auto(GStrv) second = g_strsplit(b, "\n", -1);
    for (int i = 0; first[i] || second[i]; i++) {
        if (g_strcmp0(first[i], second[i]) == 0)
            continue;
        bool is_new = !first[i] || (second[i] && g_strv_contains((const char *const *)second, first[i]));
        const char *line = is_new ? second[i] : first[i], *end = strstr(line, ": ");
        return g_strndup(line, end ? (size_t)(end - line) : strlen(line));
    }
    return NULL;
}

#include "show/recording.h"

#include "base/file.h"
#include "base/text.h"
#include "show/show_file.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { MOST_FILES = 1000, FULLEST_BYTES = CONFIG_MAX_BYTES - (1 << 16) };

/* The first line holds a checksum of the rest. A file that does not match it has a person's work in it. */
static const char SEAL[] = "# Recorded by Vitrine, which adds to this file until someone edits it. ";
static const char CUE_START[] = "\n    {\n", ENDING[] = "\n);\n";

static char *quote(const char *text)
{
    GString *quoted = g_string_new("\"");
    bool is_utf8 = g_utf8_validate(text, -1, NULL);
    for (const guchar *byte = (const guchar *)text; *byte; byte++) {
        if (*byte < ' ' || (*byte > 127 && !is_utf8))
            g_string_append_printf(quoted, "\\x%02x", *byte);
        else
            g_string_append_printf(quoted, "%s%c", strchr("\"\\", *byte) ? "\\" : "", *byte);
    }
    return g_string_free(g_string_append_c(quoted, '"'), false);
}

/* A file in the show's folder is named from there, so that the two can move together. */
static char *quote_source(const char *source, const char *folder)
{
    size_t length = strlen(folder);
    bool is_inside = g_str_has_prefix(source, folder) && source[length] == '/' && strchr(source + length, '.');
    return quote(is_inside ? source + length + strspn(source + length, "/") : source);
}

static char *value_text(const struct setting *setting, const struct scene *scene, const char *folder)
{
    g_autofree char *text = setting_format(setting, scene);
    double number;
    if (setting->type == SETTING_SOURCE)
        return quote_source(text, folder);
    if (setting->type == SETTING_NUMBERS && strchr(text, ','))
        return g_strdup_printf("(%s)", text);
    return setting->type != SETTING_WORD && number_parse(text, &number, NULL) ? g_steal_pointer(&text) : quote(text);
}

/* Leaves out what the cue would start with anyway, both in its own file and when pasted into the running show. */
static char *entries_of(const struct scene *scene, const struct dataset *dataset, const struct show *show,
                        const char *folder)
{
    const struct patch none = {0};
    struct scene alone = show_fresh_scene(dataset, &none);
    struct scene pasted = show_fresh_scene(dataset, show ? &show->settings : &none);
    g_autofree char *source = quote_source(scene->look.data.source, folder);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "        dataset = %s;\n        settings = {\n", source);
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (setting->flags & SETTING_OF_SITE ||
            (setting_equal(setting, scene, &alone) && setting_equal(setting, scene, &pasted)))
            continue;
        g_autofree char *name = g_strdelimit(g_strdup(setting->name), ".", '-');
        g_autofree char *value = value_text(setting, scene, folder);
        g_string_append_printf(text, "            %s = %s;\n", name, value);
    }
    return g_string_free(g_string_append(text, "        };\n"), false);
}

static char *stem_of(const struct show *show)
{
    if (!show)
        return g_strdup("cues");
    g_autofree char *name = g_filename_display_basename(show->source);
    g_auto(GStrv) parts = g_regex_split_simple("(?:-recorded(?:-\\d+)?)?\\.cfg$", name, G_REGEX_CASELESS, 0);
    return g_strdup(parts[0]);
}

struct recording *recording_create(const struct scene *scene, const struct dataset *dataset, const struct show *show,
                                   const char *title)
{
    struct recording *recording = g_new0(struct recording, 1);
    recording->folder = show && g_path_is_absolute(show->source)
                            ? g_path_get_dirname(show->source)
                            : g_build_filename(g_get_user_data_dir(), "vitrine", "datasets", NULL);
    recording->stem = stem_of(show);
    recording->title = g_strdup(title);
    /* A ratio or a mask that has no file is drawn as off, and would be a fault in a show. */
    struct scene seen = *scene;
    seen.look.ratio = *seen.look.data.ratio_with ? seen.look.ratio : RATIO_OFF;
    seen.look.mask = *seen.look.data.mask_with ? seen.look.mask : MASK_OFF;
    recording->entries = entries_of(&seen, dataset, show, recording->folder);
    return recording;
}

static char *seal(const char *body)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, body, -1);
    return g_strdup_printf("%s%.16s\n%s", SEAL, checksum, body);
}

/* The file up to the end of its last cue, and the number of the next. NULL if it cannot be added to. */
static char *read_open_body(const char *path, int *number)
{
    GStatBuf status;
    *number = 1;
    if (g_lstat(path, &status) != 0 && errno == ENOENT)
        return g_strdup_printf("format = %d;\ntitle = \"Recorded cues\";\ncues = (", SHOW_FORMAT);
    g_autofree char *text = NULL;
    gsize length;
    if (g_lstat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > FULLEST_BYTES ||
        !g_file_get_contents(path, &text, &length, NULL) || strlen(text) != length || !strchr(text, '\n'))
        return NULL;
    const char *body = strchr(text, '\n') + 1;
    g_autofree char *sealed = seal(body);
    if (strcmp(sealed, text) != 0 || !g_str_has_suffix(body, ENDING))
        return NULL;
    for (const char *cue = body; (cue = strstr(cue, CUE_START)); cue++)
        ++*number;
    return *number <= SHOW_MOST_CUES ? g_strndup(body, strlen(body) - strlen(ENDING)) : NULL;
}

static void append_cue(struct recording *recording, const char *body, int number)
{
    g_autofree char *numbered = g_strdup_printf("Recorded cue %d", number);
    g_autofree char *title = quote(recording->title ? recording->title : numbered);
    g_autofree char *longer = g_strdup_printf("%s%s%s        title = %s;\n%s    }%s", body, number > 1 ? "," : "",
                                              CUE_START, title, recording->entries, ENDING);
    g_autofree char *text = seal(longer);
    if (file_replace(recording->path, text, strlen(text), &recording->err))
        recording->number = number;
}

static void save(void *context)
{
    struct recording *recording = context;
    if (g_mkdir_with_parents(recording->folder, 0700) != 0) {
        error_set(&recording->err, "cannot make the folder %s: %s", recording->folder, g_strerror(errno));
        return;
    }
    for (int attempt = 1, number; attempt <= MOST_FILES; attempt++) {
        g_autofree char *suffix = attempt > 1 ? g_strdup_printf("-%d", attempt) : g_strdup("");
        g_free(recording->path);
        recording->path = g_strdup_printf("%s/%s-recorded%s.cfg", recording->folder, recording->stem, suffix);
        g_autofree char *body = read_open_body(recording->path, &number);
        if (body) {
            append_cue(recording, body, number);
            return;
        }
    }
    error_set(&recording->err, "cannot find a free name for recorded cues in %s", recording->folder);
}

void recording_start(struct recording *recording)
{
    recording->job = job_start(save, recording);
}

void recording_destroy(struct recording *recording)
{
    job_finish(recording->job);
    g_free(recording->path);
    g_free(recording->folder);
    g_free(recording->stem);
    g_free(recording->entries);
    g_free(recording->title);
    g_free(recording);
}

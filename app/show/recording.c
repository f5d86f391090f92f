#include "show/recording.h"

#include "base/file.h"
#include "base/text.h"
#include "show/show_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

enum { MOST_FILES = 1000, STEM_CHARACTERS = 50, FULLEST_BYTES = CONFIG_MAX_BYTES - (1 << 16) };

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
        return g_strdup("cues-recorded");
    g_autofree char *name = g_filename_display_basename(show->source);
    g_auto(GStrv) parts = g_regex_split_simple("(?:-recorded(?:-\\d+)?)?\\.cfg$", name, G_REGEX_CASELESS, 0);
    return g_strconcat(parts[0], "-recorded", NULL);
}

/* Cubes in different folders often have one name, so a file's stem tells where it is too. */
static char *bookmark_stem(const char *source)
{
    if (!g_path_is_absolute(source))
        return g_strconcat(source, "-bookmarks", NULL);
    g_autofree char *real = realpath(source, NULL), *name = g_filename_display_basename(real ? real : source);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real ? real : source, -1);
    g_auto(GStrv) parts = g_regex_split_simple("^\\.+|(?:\\.(?:cfg|fits?|fts|gz|fz))+$", name, G_REGEX_CASELESS, 0);
    g_autofree char *bare = g_strjoinv("", parts);
    g_autofree char *start = g_utf8_substring(bare, 0, MIN(STEM_CHARACTERS, g_utf8_strlen(bare, -1)));
    return g_strdup_printf("%s-%.8s-bookmarks", start, checksum);
}

static char *numbered_path(const char *folder, const char *stem, int number)
{
    return number > 1 ? g_strdup_printf("%s/%s-%d.cfg", folder, stem, number)
                      : g_strdup_printf("%s/%s.cfg", folder, stem);
}

/* The highest number that a file has, or 1. */
static int last_file(const char *folder, const char *stem)
{
    for (int number = MOST_FILES; number > 1; number--) {
        g_autofree char *path = numbered_path(folder, stem, number);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return number;
    }
    return 1;
}

char **recording_bookmark_files(const char *source)
{
    g_autofree char *folder = dataset_own_folder(), *stem = bookmark_stem(source);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (int number = 1, last = last_file(folder, stem); number <= last; number++) {
        g_autofree char *path = numbered_path(folder, stem, number);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

struct recording *recording_create(const struct scene *scene, const struct dataset *dataset, const struct show *show,
                                   const char *title)
{
    struct recording *recording = g_new0(struct recording, 1);
    recording->folder =
        show && g_path_is_absolute(show->source) ? g_path_get_dirname(show->source) : dataset_own_folder();
    recording->stem = stem_of(show);
    recording->title = g_strdup(title);
    /* A ratio or a mask that has no file is drawn as off, and would be a fault in a show. */
    struct scene seen = *scene;
    seen.look.ratio = *seen.look.data.ratio_with ? seen.look.ratio : RATIO_OFF;
    seen.look.mask = *seen.look.data.mask_with ? seen.look.mask : MASK_OFF;
    recording->entries = entries_of(&seen, dataset, show, recording->folder);
    return recording;
}

struct recording *recording_create_bookmark(const struct scene *scene, const struct dataset *dataset, const char *name)
{
    struct recording *recording = recording_create(scene, dataset, NULL, name);
    recording->bookmarked = g_strdup(scene->look.data.source);
    return recording;
}

static char *opening_of(const struct recording *recording)
{
    g_autofree char *name = recording->bookmarked ? g_filename_display_basename(recording->bookmarked) : NULL;
    g_autofree char *title = name ? g_strconcat("Bookmarks in ", name, NULL) : g_strdup("Recorded cues");
    g_autofree char *quoted = quote(title);
    return g_strdup_printf("format = %d;\ntitle = %s;\ncues = (", SHOW_FORMAT, quoted);
}

static char *seal(const char *body)
{
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, body, -1);
    return g_strdup_printf("%s%.16s\n%s", SEAL, checksum, body);
}

/* The file up to the end of its last cue, and the number of the next. NULL if it cannot be added to. */
static char *read_open_body(const struct recording *recording, int *number)
{
    const char *path = recording->path;
    GStatBuf status;
    *number = 1;
    if (g_lstat(path, &status) != 0 && errno == ENOENT)
        return opening_of(recording);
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

static bool append_cue(struct recording *recording, const char *body, int number, struct error *err)
{
    if (!recording->title)
        recording->title = g_strdup_printf("%s %d", recording->bookmarked ? "Bookmark" : "Recorded cue", number);
    g_autofree char *title = quote(recording->title);
    g_autofree char *longer = g_strdup_printf("%s%s%s        title = %s;\n%s    }%s", body, number > 1 ? "," : "",
                                              CUE_START, title, recording->entries, ENDING);
    g_autofree char *text = seal(longer);
    recording->number = number;
    return file_replace_durably(recording->path, text, strlen(text), err);
}

static bool add_to_a_file(struct recording *recording, struct error *err)
{
    int first = recording->bookmarked ? last_file(recording->folder, recording->stem) : 1;
    for (int attempt = first, number; attempt <= MOST_FILES; attempt++) {
        g_free(recording->path);
        recording->path = numbered_path(recording->folder, recording->stem, attempt);
        g_autofree char *body = read_open_body(recording, &number);
        if (body)
            return append_cue(recording, body, number, err);
    }
    return error_set(err, "cannot find a free name for recorded cues in %s", recording->folder);
}

bool recording_save(struct recording *recording, struct error *err)
{
    if (recording->bookmarked) {
        g_free(recording->stem);
        recording->stem = bookmark_stem(recording->bookmarked);
    }
    if (g_mkdir_with_parents(recording->folder, 0700) != 0)
        return error_set(err, "cannot make the folder %s: %s", recording->folder, g_strerror(errno));
    int folder = open(recording->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return error_set(err, "cannot open the folder %s: %s", recording->folder, g_strerror(errno));
    /* Two renderers, such as a headset's and a wall's, may add to one file. */
    flock(folder, LOCK_EX);
    bool ok = add_to_a_file(recording, err);
    close(folder);
    return ok;
}

void recording_destroy(struct recording *recording)
{
    if (!recording)
        return;
    g_free(recording->path);
    g_free(recording->folder);
    g_free(recording->stem);
    g_free(recording->entries);
    g_free(recording->title);
    g_free(recording->bookmarked);
    g_free(recording);
}

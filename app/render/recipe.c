#include "render/recipe.h"

#include "base/text.h"
#include "base/words.h"

static const char RECIPE_FORMAT[] = "format 1";

static void add_line(GString *recipe, const char *name, const char *value)
{
    g_autofree char *line = words_join((char *const[]){(char *)name, (char *)value, NULL});
    g_string_append_printf(recipe, "\n%s", line);
}

/* Folders are left out: they would tell whoever gets the picture about its maker's computer. */
char *recipe_write(const struct still *still)
{
    const struct scene *scene = &still->scene;
    const struct venue *venue = still->venue;
    GString *recipe = g_string_new(RECIPE_FORMAT);
    g_autofree char *source = g_path_get_basename(scene->look.data.source);
    add_line(recipe, "source", source);
    g_autofree char *venue_name = venue ? g_path_get_basename(venue->source) : NULL;
    if (venue)
        add_line(recipe, "venue", venue_name);
    if (venue && venue->only)
        add_line(recipe, "only", venue->only);
    if (still->samples > 1)
        add_line(recipe, "supersample", number_format(still->samples).text);
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *value = setting_format(setting, scene);
        g_autofree char *recorded = setting->type == SETTING_SOURCE ? g_path_get_basename(value) : g_strdup(value);
        add_line(recipe, setting->name, recorded);
    }
    return g_string_free(recipe, false);
}

bool recipe_parse(const char *text, struct recipe *recipe, struct error *err)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    if (!lines[0] || strcmp(lines[0], RECIPE_FORMAT) != 0)
        return error_set(err, "its settings are in a format that this version does not read");
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) words = words_split(*line, err);
        if (!words || g_strv_length(words) != 2)
            return error_set(err, "its settings are damaged at '%.100s'", *line);
        if (strcmp(words[0], "source") == 0 && !recipe->source)
            recipe->source = g_strdup(words[1]);
        else if (strcmp(words[0], "venue") == 0 && !recipe->venue)
            recipe->venue = g_strdup(words[1]);
        else if (strcmp(words[0], "only") == 0 && !recipe->only)
            recipe->only = g_strdup(words[1]);
        else if (strcmp(words[0], "supersample") == 0 &&
                 sizes_parse(words[1], 1, CHANNEL_MOST_SAMPLES, &recipe->samples))
            continue;
        else if (!patch_set(&recipe->settings, words[0], words[1], err))
            return false;
    }
    return recipe->source || error_set(err, "its settings name no source");
}

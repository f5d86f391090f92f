/* Settings to and from the text that users type. */
#include "base/text.h"
#include "scene/setting.h"

#include <glib.h>

static int find_choice(const struct setting *setting, const char *text)
{
    for (int i = 0; setting->choices && setting->choices[i]; i++)
        if (g_ascii_strcasecmp(setting->choices[i], text) == 0)
            return i;
    return -1;
}

static bool refuse(const struct setting *setting, const char *text, const char *form, struct error *err)
{
    g_autofree char *words = setting->choices ? g_strjoinv(", ", (char **)setting->choices) : g_strdup("");
    return error_set(err, "%s cannot be '%.200s': it takes %s%s%s", setting->name, text, form,
                     *form && *words ? ", or " : "", words);
}

static bool read_numbers(const struct setting *setting, const char *text, int count, double *numbers)
{
    for (int i = 0; i < count; i++) {
        if (!number_parse(text, &numbers[i], &text) || numbers[i] < setting->min || numbers[i] > setting->max)
            return false;
        if (setting->flags & SETTING_WHOLE_RANGE && (numbers[i] != floor(numbers[i]) || numbers[i] < numbers[0]))
            return false;
        text += strspn(text, " ");
        if (i + 1 < count && *text == ',')
            text++;
    }
    return !*text;
}

static bool parse_numbers(const struct setting *setting, const char *text, double *member, struct error *err)
{
    int count = setting_number_count(setting);
    double numbers[] = {NAN, NAN, NAN};
    if (find_choice(setting, text) >= 0 || read_numbers(setting, text, count, numbers)) {
        memcpy(member, numbers, (size_t)count * sizeof *member);
        return true;
    }
    if (setting->flags & SETTING_WHOLE_RANGE)
        return refuse(setting, text, "two whole numbers in rising order, such as 10,40", err);
    g_autofree char *form = g_strdup_printf("%s from %s to %s", count == 1 ? "a number" : "three numbers, as x,y,z,",
                                            number_format(setting->min).text, number_format(setting->max).text);
    return refuse(setting, text, form, err);
}

static bool parse_level(const struct setting *setting, const char *text, struct level *member, struct error *err)
{
    int choice = find_choice(setting, text);
    struct level level = {.kind = choice == LEVEL_AUTO ? LEVEL_AUTO : LEVEL_NONE};
    if (choice < 0 && !level_parse(text, &level))
        return refuse(setting, text, "a level in data units (0.0017), in noise (3sigma) or as a percentile (99.5%)",
                      err);
    *member = level;
    return true;
}

static bool parse_name(const struct setting *setting, const char *text, char *member, struct error *err)
{
    size_t size = setting->type == SETTING_WORD ? WORD_BYTES : SOURCE_BYTES;
    if (!*text || strlen(text) >= size) {
        g_autofree char *form = g_strdup_printf("a name of 1 to %zu bytes", size - 1);
        return refuse(setting, text, form, err);
    }
    g_strlcpy(member, find_choice(setting, text) == 0 ? "" : text, size);
    return true;
}

bool setting_parse(const struct setting *setting, const char *text, struct scene *scene, struct error *err)
{
    void *member = setting_member(setting, scene);
    switch (setting->type) {
    case SETTING_CHOICE:
        if (find_choice(setting, text) < 0)
            return refuse(setting, text, "", err);
        *(int *)member = find_choice(setting, text);
        return true;
    case SETTING_LEVEL:
        return parse_level(setting, text, member, err);
    case SETTING_WORD:
    case SETTING_SOURCE:
        return parse_name(setting, text, member, err);
    default:
        return parse_numbers(setting, text, member, err);
    }
}

static char *format_numbers(const double *numbers, int count)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%s%s", i ? "," : "", number_format(numbers[i]).text);
    return g_string_free(text, false);
}

static char *format_level(const struct setting *setting, const struct level *level)
{
    if (level->kind < LEVEL_DATA)
        return g_strdup(setting->choices[level->kind]);
    const char *unit = level->kind == LEVEL_SIGMA ? "sigma" : level->kind == LEVEL_PERCENT ? "%" : "";
    return g_strconcat(number_format(level->amount).text, unit, NULL);
}

char *setting_format(const struct setting *setting, const struct scene *scene)
{
    const void *member = setting_member(setting, scene);
    switch (setting->type) {
    case SETTING_CHOICE:
        return g_strdup(setting->choices[*(const int *)member]);
    case SETTING_LEVEL:
        return format_level(setting, member);
    case SETTING_WORD:
    case SETTING_SOURCE:
        return g_strdup(*(const char *)member ? member : setting->choices[0]);
    default:
        if (isnan(*(const double *)member))
            return g_strdup(setting->choices[0]);
        return format_numbers(member, setting_number_count(setting));
    }
}

json_t *setting_json(const struct setting *setting, const struct scene *scene)
{
    g_autofree char *text = setting_format(setting, scene);
    double number;
    bool is_number =
        (setting->type == SETTING_NUMBER || setting->type == SETTING_LEVEL) && number_parse(text, &number, NULL);
    return is_number ? json_real(number) : text_json(text);
}

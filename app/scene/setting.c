/* Finding, copying, comparing and blending settings. Their text is in setting_text.c. */
#include "scene/setting.h"

#include "base/suggest.h"

#include <glib.h>

const struct setting *setting_find(const char *name, struct error *err)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    struct suggestion suggestion = {.typed = name};
    for (const struct setting *setting = settings; setting->name; setting++)
        suggestion_offer(&suggestion, setting->name);
    suggestion_refuse(&suggestion, "setting", err);
    return NULL;
}

void *setting_member(const struct setting *setting, const struct scene *scene)
{
    return (char *)scene + setting->offset;
}

static size_t member_size(const struct setting *setting)
{
    switch (setting->type) {
    case SETTING_CHOICE:
        return sizeof(int);
    case SETTING_LEVEL:
        return sizeof(struct level);
    case SETTING_WORD:
        return WORD_BYTES;
    case SETTING_SOURCE:
        return SOURCE_BYTES;
    default:
        return (size_t)setting_number_count(setting) * sizeof(double);
    }
}

void setting_copy(const struct setting *setting, const struct scene *from, struct scene *to)
{
    memmove(setting_member(setting, to), setting_member(setting, from), member_size(setting));
}

static bool members_equal(const struct setting *setting, const void *a, const void *b)
{
    if (setting->type == SETTING_LEVEL) {
        const struct level *first = a, *second = b;
        return first->kind == second->kind && first->amount == second->amount;
    }
    if (setting->type == SETTING_WORD || setting->type == SETTING_SOURCE)
        return strcmp(a, b) == 0;
    if (setting->type == SETTING_CHOICE)
        return *(const int *)a == *(const int *)b;
    const double *first = a, *second = b;
    for (int i = 0; i < setting_number_count(setting); i++)
        if (first[i] != second[i] && !(isnan(first[i]) && isnan(second[i])))
            return false;
    return true;
}

bool setting_equal(const struct setting *setting, const struct scene *a, const struct scene *b)
{
    return members_equal(setting, setting_member(setting, a), setting_member(setting, b));
}

bool setting_is_of_look(const struct setting *setting)
{
    return setting->offset - offsetof(struct scene, look) < sizeof(struct look);
}

const void *setting_look_member(const struct setting *setting, const struct look *look)
{
    return (const char *)look + (setting->offset - offsetof(struct scene, look));
}

bool setting_is_in_group(const struct setting *setting, const char *group)
{
    return g_str_has_prefix(setting->name, group) && strchr(".", setting->name[strlen(group)]);
}

static double blend_number(const struct setting *setting, double a, double b, double fraction)
{
    if (setting->flags & SETTING_STEPS_BY_RATIO && a > 0 && b > 0)
        return a * pow(b / a, fraction);
    double between = a + (b - a) * fraction;
    return setting->flags & SETTING_WHOLE_RANGE ? round(between) : between;
}

bool setting_blend(const struct setting *setting, const struct scene *a, const struct scene *b, double fraction,
                   struct scene *out)
{
    if (setting->type == SETTING_LEVEL) {
        const struct level *from = setting_member(setting, a), *to = setting_member(setting, b);
        if (from->kind != to->kind || to->kind < LEVEL_DATA)
            return false;
        *(struct level *)setting_member(setting, out) =
            (struct level){to->kind, blend_number(setting, from->amount, to->amount, fraction)};
        return true;
    }
    if (setting->type != SETTING_NUMBER && setting->type != SETTING_NUMBERS)
        return false;
    const double *from = setting_member(setting, a), *to = setting_member(setting, b);
    if (isnan(*from) || isnan(*to))
        return false;
    double *between = setting_member(setting, out);
    for (int i = 0; i < setting_number_count(setting); i++)
        between[i] = blend_number(setting, from[i], to[i], fraction);
    return true;
}

struct scene scene_default(void)
{
    struct scene scene = {0};
    struct error err;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (!setting_parse(setting, setting->default_text, &scene, &err))
            g_error("%s", err.message);
    return scene;
}

/* Compares the settings in two copies of the part of a scene that starts at this offset. */
static bool parts_equal(const void *a, const void *b, size_t start, size_t size)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        size_t offset = setting->offset - start;
        if (offset < size && !members_equal(setting, (const char *)a + offset, (const char *)b + offset))
            return false;
    }
    return true;
}

bool data_key_equal(const struct data_key *a, const struct data_key *b)
{
    return a->revision == b->revision && strcmp(a->source, b->source) == 0 &&
           parts_equal(a, b, offsetof(struct scene, look.data), sizeof *a);
}

bool look_equal(const struct look *a, const struct look *b)
{
    return data_key_equal(&a->data, &b->data) && parts_equal(a, b, offsetof(struct scene, look), sizeof *a);
}

bool scene_equal(const struct scene *a, const struct scene *b)
{
    return parts_equal(a, b, 0, sizeof *a) && data_key_equal(&a->look.data, &b->look.data) &&
           a->previous_mix == b->previous_mix && strcmp(a->caption, b->caption) == 0 &&
           a->caption_opacity == b->caption_opacity && (a->previous_mix == 0 || look_equal(&a->previous, &b->previous));
}

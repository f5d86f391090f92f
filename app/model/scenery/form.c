#include "model/scenery/form.h"

#include "base/entry.h"
#include "base/text.h"
#include "model/scenery/scenery.h"

struct form form_open(const struct config_file *file, const config_setting_t *group, const char *what)
{
    return (struct form){.file = file, .group = entry_is_group(file, group, what) ? group : NULL, .what = what};
}

void form_close(const struct form *form)
{
    for (int i = 0; form->group && i < config_setting_length(form->group); i++) {
        const config_setting_t *entry = config_item(form->group, i);
        struct error err;
        if (!entry_is_known(entry, form->asked, &err))
            config_fault(form->file, entry, "in %s: %s", form->what, err.message);
    }
}

const config_setting_t *form_entry(struct form *form, const char *name)
{
    if (!g_strv_contains(form->asked, name)) {
        g_assert(form->asked_count + 1 < (int)G_N_ELEMENTS(form->asked));
        form->asked[form->asked_count++] = name;
    }
    return form->group ? config_member(form->group, name) : NULL;
}

const config_setting_t *form_require(struct form *form, const char *name)
{
    const config_setting_t *entry = form_entry(form, name);
    if (!entry && form->group)
        config_fault(form->file, form->group, "%s needs the entry '%s'", form->what, name);
    return entry;
}

const config_setting_t *form_list(struct form *form, const char *name, int *count)
{
    const config_setting_t *list = form_entry(form, name);
    bool is_list = list && (config_setting_is_list(list) || config_setting_is_array(list));
    if (list && !is_list)
        config_fault(form->file, list, "%s is a list: %s = ( ..., ... );", name, name);
    *count = is_list ? config_setting_length(list) : 0;
    return list;
}

bool setting_number(const config_setting_t *setting, double *number)
{
    g_autofree char *text = config_setting_is_scalar(setting) ? config_text(setting) : NULL;
    return text && number_parse(g_strstrip(text), number, NULL);
}

int form_numbers(struct form *form, const char *name, int count, double *numbers, double min, double max)
{
    const config_setting_t *entry = form_entry(form, name);
    if (!entry)
        return 0;
    double found[3] = {0};
    int given = entry_numbers(entry, ",", count, found, min, max);
    bool ok = given == 1 || given == count;
    if (!ok && count == 1)
        return config_fault(form->file, entry, "%s is a number from %g to %g", config_setting_name(entry), min, max);
    if (!ok)
        return config_fault(form->file, entry, "%s is %d numbers in ( ), each from %g to %g",
                            config_setting_name(entry), count, min, max);
    for (int i = 0; i < count; i++)
        numbers[i] = found[i % given];
    return given;
}

double form_number(struct form *form, const char *name, double fallback, double min, double max)
{
    if (isnan(fallback))
        form_require(form, name);
    double number = isnan(fallback) ? CLAMP(1, min, max) : fallback;
    form_numbers(form, name, 1, &number, min, max);
    return number;
}

int form_whole(struct form *form, const char *name, double fallback, int min, int max)
{
    double number = form_number(form, name, fallback, min, max);
    if (number != floor(number))
        config_fault(form->file, form_entry(form, name), "%s is a whole number", name);
    return (int)number;
}

vec3 form_vector(struct form *form, const char *name, double fallback, double min, double max)
{
    if (isnan(fallback))
        form_require(form, name);
    vec3 vector = vec3_scale(vec3_of(1, 1, 1), isnan(fallback) ? 1 : fallback);
    form_numbers(form, name, 3, vector.at, min, max);
    return vector;
}

vec3 form_point(struct form *form, const char *name, vec3 fallback)
{
    if (form_numbers(form, name, 3, fallback.at, -FORM_LARGEST, FORM_LARGEST) == 1)
        config_fault(form->file, form_entry(form, name), "%s is three numbers: (x, y, z)", name);
    return fallback;
}

const char *form_text(struct form *form, const char *name)
{
    const config_setting_t *entry = form_entry(form, name);
    const char *text = entry ? config_setting_get_string(entry) : NULL;
    if (entry && !text)
        config_fault(form->file, entry, "%s is text, in double quotes", name);
    return text;
}

int form_choice(struct form *form, const char *name, const char *const *words)
{
    int choice = entry_choice(form->file, form_entry(form, name), words);
    return MAX(choice, 0);
}

double form_length_m(struct form *form, const char *name, double fallback_m)
{
    const struct {
        const char *name;
        double metres;
    } units[] = {{"m", 1},
                 {"km", 1e3},
                 {"au", 1.495978707e11},
                 {"ly", 9.4607304725808e15},
                 {"pc", METRES_PER_PARSEC},
                 {"kpc", 1e3 * METRES_PER_PARSEC},
                 {"Mpc", 1e6 * METRES_PER_PARSEC}};
    const config_setting_t *entry = form_entry(form, name);
    if (!entry)
        return fallback_m;
    g_autofree char *text = config_text(entry);
    const char *rest = "";
    double amount = 0;
    if (text && !number_parse(text, &amount, &rest))
        amount = 1; /* "pc" is one parsec */
    g_autofree char *unit = g_strstrip(g_strdup(rest));
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (amount >= FORM_SMALLEST && amount <= FORM_LARGEST && g_ascii_strcasecmp(unit, units[i].name) == 0)
            return amount * units[i].metres;
    config_fault(form->file, entry, "%s is a length in m, km, au, ly, pc, kpc or Mpc, such as \"4.4 pc\"", name);
    return fallback_m;
}

struct transform form_placement(struct form *form)
{
    vec3 zero = {0}, degrees = form_point(form, "rotate", zero);
    struct transform placement = transform_scaling(form_vector(form, "scale", 1, FORM_SMALLEST, FORM_LARGEST), zero);
    for (int axis = 0; axis < 3; axis++)
        placement = transform_compose(transform_rotation(axis, radians(degrees.at[axis])), placement);
    placement.origin = form_point(form, "position", zero);
    return placement;
}

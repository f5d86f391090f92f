#include "console/widgets/setting_help.h"

#include "console/connection.h"

#include <glib.h>
#include <math.h>

static void append_range(GString *text, const json_t *setting)
{
    double min = value_number(setting, "min"), max = value_number(setting, "max");
    if (isfinite(min))
        g_string_append_printf(text, " from %g", min);
    if (isfinite(max))
        g_string_append_printf(text, isfinite(min) ? " to %g" : " up to %g", max);
    if (*value_string(setting, "unit"))
        g_string_append_printf(text, " (%s)", value_string(setting, "unit"));
}

char *setting_help_values(const json_t *setting)
{
    static const char *const kinds[][2] = {
        {"number", "a number"},
        {"numbers", "numbers"},
        {"level", "a level such as 0.0017, 3sigma or 99.5%"},
        {"word", "a word"},
        {"source", "a file or a bundled name"},
    };
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(value_string(setting, "type"), kinds[i][0]))
            append_range(g_string_append(text, kinds[i][1]), setting);
    }
    const json_t *choices = json_object_get(setting, "choices");
    for (size_t i = 0; i < json_array_size(choices); i++) {
        g_autofree char *choice = value_text(json_array_get(choices, i));
        g_string_append_printf(text, "%s%s", i ? ", " : text->len ? "; or " : "", choice);
    }
    return g_string_free(text, false);
}

/* vitrine reference: the tables of settings, commands and keys, as docs/reference.md. */
#include "cli/reference.h"

#include "base/text.h"
#include "cli/options.h"
#include "control/command.h"
#include "control/input/bindings_file.h"

#include <stdio.h>

char *reference_values(const struct setting *setting)
{
    GString *text = g_string_new(NULL);
    if (setting->flags & SETTING_WHOLE_RANGE)
        g_string_append(text, "FIRST,LAST");
    else if (setting->type == SETTING_NUMBERS)
        g_string_append(text, "X,Y,Z");
    else if (setting->type == SETTING_NUMBER && setting->min <= -1e4)
        g_string_append(text, setting->unit ? setting->unit : "a number");
    else if (setting->type == SETTING_NUMBER)
        g_string_append_printf(text, "%s to %s%s%s", number_format(setting->min).text, number_format(setting->max).text,
                               setting->unit ? " " : "", setting->unit ? setting->unit : "");
    else if (setting->type != SETTING_CHOICE)
        g_string_append(text, setting->type == SETTING_LEVEL    ? "a level"
                              : setting->type == SETTING_SOURCE ? "a source"
                                                                : "a name");
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        g_string_append_printf(text, "%s`%s`", text->len ? ", " : "", *choice);
    return g_string_free(text, false);
}

static void print_bindings(const struct bindings *bindings)
{
    static const char *const heads[] = {
        "## Keys\n\nThese work in the window and in the console.\n\n| Key | Command",
        "These work in the window, and in a headset's mirror window.\n\n| Key | Command",
        "## Gamepad\n\n| Button or axis | Command or motion",
    };
    for (size_t table = 0; table < G_N_ELEMENTS(heads); table++) {
        printf("\n%s | Does |\n|---|---|---|\n", heads[table]);
        const struct key_binding *binding;
        for (guint i = 0; (binding = bindings_row(bindings, i)); i++) {
            g_autofree char *other =
                binding->in_review ? g_strdup_printf("; with a source in hand, `%s`", binding->in_review) : NULL;
            g_autofree char *row = g_strdup_printf("| `%s` | `%s` | %s%s |", binding->key, binding->command,
                                                   binding->help, other ? other : "");
            g_autofree char *printable = text_printable(row);
            if (table == (binding_is_shared(binding) ? 0 : binding->kind == INPUT_KEY ? 1 : 2))
                puts(printable);
        }
    }
}

bool reference_run(const struct options *options, struct error *err)
{
    const char *controls_path = options->exhibit.controls_path;
    struct bindings *bindings = controls_path ? bindings_load(controls_path, err) : bindings_create();
    if (!bindings)
        return false;
    puts("# Reference\n\nThis page is the output of `vitrine reference`.\n\n## Settings\n\n"
         "Give one with `--set NAME=VALUE`, with `set NAME VALUE` in the console, or in a dataset file. A level is in "
         "the\n"
         "cube's unit (`0.0017`), in noise (`3sigma`) or a percentile (`99.5%`). `render` and `bench` default to\n"
         "`quality=exact`.\n\n| Name | Values | Default | Meaning |\n|---|---|---|---|");
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *values = reference_values(setting);
        printf("| `%s` | %s | `%s` | %s |\n", setting->name, values, setting->default_text, setting->help);
    }
    puts("\n## Commands\n\n| Command | Does |\n|---|---|");
    for (const struct command *command = commands; command->name; command++)
        printf("| `%s%s%s` | %s |\n", command->name, *command->usage ? " " : "", command->usage, command->help);
    print_bindings(bindings);
    bindings_destroy(bindings);
    return true;
}

/* The tables, as the console learns them. */
#include "control/command.h"
#include "control/input/bindings.h"
#include "show/listing.h"

static json_t *strings_json(const char *const *strings)
{
    json_t *array = json_array();
    for (; *strings; strings++)
        json_array_append_new(array, json_string(*strings));
    return array;
}

static json_t *describe_setting(const struct setting *setting, const struct scene *defaults)
{
    static const char *const type_names[] = {"choice", "number", "numbers", "level", "word", "source"};
    json_t *row = json_pack("{ss ss so ss ss*}", "name", setting->name, "type", type_names[setting->type], "default",
                            setting_json(setting, defaults), "help", setting->help, "unit", setting->unit);
    if (setting->choices)
        json_object_set_new(row, "choices", strings_json(setting->choices));
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_NUMBERS)
        json_object_update_new(row, json_pack("{sf sf}", "min", setting->min, "max", setting->max));
    return row;
}

json_t *command_describe(const struct bindings *bindings)
{
    struct scene defaults = scene_default();
    json_t *setting_rows = json_array(), *command_rows = json_array(), *key_rows = json_array();
    for (const struct setting *setting = settings; setting->name; setting++)
        json_array_append_new(setting_rows, describe_setting(setting, &defaults));
    for (const struct command *command = commands; command->name; command++) {
        g_autofree char *usage = g_strchomp(g_strconcat(command->name, " ", command->usage, NULL));
        json_array_append_new(command_rows, json_pack("{ss ss ss ss}", "name", command->name, "usage", usage, "help",
                                                      command->help, "argument", command->argument));
    }
    const struct key_binding *binding;
    for (guint i = 0; (binding = bindings_row(bindings, i)); i++)
        if (binding_is_shared(binding))
            json_array_append_new(key_rows, json_pack("{ss ss ss}", "key", binding->key, "command", binding->command,
                                                      "help", binding->help));
    g_auto(GStrv) bundled = listing_bundled_names();
    return json_pack("{ss so so so so}", "version", VITRINE_VERSION, "settings", setting_rows, "commands", command_rows,
                     "keys", key_rows, "bundled", strings_json((const char *const *)bundled));
}

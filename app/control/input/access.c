#include "control/input/access.h"

#include "control/command.h"
#include "show/show.h"

/* NULL for a command without one, and for a group such as camera, whose reset skips the settings that name files. */
static const struct setting *named_setting(const struct command *command, char *const *words)
{
    struct error unknown;
    return g_str_equal(command->argument, "setting") && words[1] ? setting_find(words[1], &unknown) : NULL;
}

static bool is_bundled(const char *source)
{
    /* Only a bundled name stays as it is, among names that are not absolute. */
    g_autofree char *resolved = show_resolve_source(source);
    return !g_path_is_absolute(resolved);
}

bool access_for_osc(char *const *words, struct error *err)
{
    const struct command *command = command_find(words[0], err);
    if (!command)
        return false;
    if (!(command->flags & FOR_OSC) || g_str_equal(command->argument, "file"))
        return error_set(err, "%s is not open to OSC", command->name);
    if (g_str_equal(command->argument, "source") && words[1] && !is_bundled(words[1]))
        return error_set(err, "OSC cannot name files, so it opens only bundled datasets and shows");
    const struct setting *setting = named_setting(command, words);
    if (setting && (setting->type == SETTING_SOURCE || setting->flags & SETTING_LOADS_DATA))
        return error_set(err, "%s reads files, so it is not open to OSC", setting->name);
    return true;
}

static bool touches_site(const char *group)
{
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting_is_in_group(setting, group) && !access_is_visitors_own(setting))
            return true;
    return false;
}

bool access_is_visitors_own(const struct setting *setting)
{
    return !(setting->flags & SETTING_OF_SITE) || g_str_equal(setting->name, "language") ||
           setting_is_in_group(setting, "cursor") || g_str_equal(setting->name, "hands.tool");
}

bool access_for_visitor(char *const *words, struct error *err)
{
    const struct command *command = command_find(words[0], err);
    if (!command)
        return false;
    bool names_setting = g_str_equal(command->argument, "setting") && words[1];
    return (command->flags & FOR_VISITORS && !(names_setting && touches_site(words[1]))) ||
           error_set(err, "that is not open to visitors");
}

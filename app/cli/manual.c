/* vitrine manual: a man page, from a template in packaging/man whose lines such as @SETTINGS@ stand for the tables. */
#include "base/file.h"
#include "cli/options.h"
#include "cli/reference.h"
#include "control/command.h"

/* Code is in backquotes, and becomes bold. */
static void append_text(GString *page, const char *text)
{
    bool is_code = false;
    g_string_append(page, "\\&");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        is_code ^= character == '`';
        if (character == '`')
            g_string_append(page, is_code ? "\\fB" : "\\fR");
        else if (character == '-')
            g_string_append(page, "\\-");
        else if (character == '\\' || character > 127)
            g_string_append_printf(page, "\\[u%04X]", character);
        else
            g_string_append_c(page, *at);
    }
    g_string_append_c(page, '\n');
}

static void append_entry(GString *page, const char *name, const char *usage, const char *help)
{
    g_autofree char *head = g_strdup_printf("`%s`%s%s", name, *usage ? " " : "", usage);
    g_autofree char *sentence = g_strdup_printf("%s.", help);
    g_string_append(page, ".TP\n");
    append_text(page, head);
    append_text(page, sentence);
}

static char *options_of(const struct subcommand *subcommand)
{
    GString *list = g_string_new(NULL);
    for (const struct option_row *option = option_rows; option->name; option++)
        if (strchr(subcommand->accepted, option->letter))
            g_string_append_printf(list, "%s`--%s`", list->len ? ", " : ". Options: ", option->name);
    return g_string_free(list, false);
}

static char *capitalised(const char *help, const char *more)
{
    return g_strdup_printf("%c%s%s", g_ascii_toupper(*help), help + 1, more);
}

static void append_subcommands(GString *page)
{
    for (const struct subcommand *subcommand = subcommands; subcommand->name; subcommand++) {
        if (!subcommand->help)
            continue;
        g_autofree char *name = g_strchomp(g_strconcat("vitrine ", subcommand->name, NULL));
        g_autofree char *list = options_of(subcommand), *help = capitalised(subcommand->help, list);
        append_entry(page, name, subcommand->usage, help);
    }
}

static void append_options(GString *page)
{
    for (const struct option_row *option = option_rows; option->name; option++) {
        g_autofree char *name = g_strconcat("--", option->name, NULL), *help = capitalised(option->help, "");
        append_entry(page, name, option->argument ? option->argument : "", help);
    }
}

static void append_settings(GString *page)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *values = reference_values(setting);
        g_autofree char *help =
            g_strdup_printf("%s. Values: %s. By default `%s`", setting->help, values, setting->default_text);
        append_entry(page, setting->name, "", help);
    }
}

static void append_commands(GString *page)
{
    for (const struct command *command = commands; command->name; command++)
        append_entry(page, command->name, command->usage, command->help);
}

bool manual_run(const struct options *options, struct error *err)
{
    static const struct {
        const char *mark;
        void (*append)(GString *page);
    } tables[] = {{"@SUBCOMMANDS@\n", append_subcommands},
                  {"@OPTIONS@\n", append_options},
                  {"@SETTINGS@\n", append_settings},
                  {"@COMMANDS@\n", append_commands}};
    g_autofree char *template = NULL;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(options->source, &template, NULL, &failure))
        return error_set(err, "%s", failure->message);
    g_autoptr(GString) page = g_string_new(template);
    g_string_replace(page, "@VERSION@", VITRINE_VERSION, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GString) entries = g_string_new(NULL);
        tables[i].append(entries);
        g_string_replace(page, tables[i].mark, entries->str, 0);
    }
    return file_replace(options->output, page->str, page->len, err);
}

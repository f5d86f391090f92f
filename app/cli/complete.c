/* vitrine complete: what can end a command line of either program, for the scripts in packaging/completion.
 * It reads the line's words, one on each line. It prints WORD<tab>HELP for each that the last one begins, and
 * ":files" or ":folders" where the shell should add its own. */
#include "cli/options.h"
#include "control/command.h"
#include "fetch/needs.h"
#include "model/model.h"
#include "show/listing.h"

#include <stdio.h>

struct typing {
    const char *word;
    int kept; /* bytes at its start that are settled, such as "--set=transfer=" */
};

static void offer(struct typing typing, const char *word, const char *help)
{
    if (g_str_has_prefix(word, typing.word + typing.kept))
        printf("%.*s%s\t%s\n", typing.kept, typing.word, word, help);
}

/* Takes over the list. */
static void offer_names(struct typing typing, char **names, const char *help)
{
    for (char **name = names; *name; name++)
        offer(typing, *name, help);
    g_strfreev(names);
}

/* Up to and with the next "=". Returns what was before it, which the caller frees, or NULL if there is none. */
static char *keep_name(struct typing *typing)
{
    const char *start = typing->word + typing->kept, *equals = strchr(start, '=');
    if (!equals)
        return NULL;
    typing->kept += (int)(equals - start) + 1;
    return g_strndup(start, (size_t)(equals - start));
}

/* By the first word of a usage, such as "[SOURCE]", "FILE.png" or "0|1|2". */
static void offer_for_usage(struct typing typing, const char *usage)
{
    g_autofree char *first = g_strndup(usage, strcspn(usage, " "));
    g_auto(GStrv) forms = g_strsplit_set(first, "[]|/", -1);
    for (char **form = forms; *form; form++) {
        if (g_str_equal(*form, "SOURCE"))
            offer_names(typing, listing_bundled_names(), "bundled");
        if (g_regex_match_simple("^(SOURCE|FILE|PATH|OUT)", *form, 0, 0))
            puts(":files");
        else if (g_str_equal(*form, "FOLDER"))
            puts(":folders");
        else if (g_ascii_islower(**form) || g_ascii_isdigit(**form))
            offer(typing, *form, "");
    }
}

static void offer_settings(struct typing typing, const char *suffix)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *word = g_strconcat(setting->name, suffix, NULL);
        offer(typing, word, setting->help);
    }
}

static void offer_values(struct typing typing, const char *name)
{
    const struct setting *setting = setting_find(name, &(struct error){0});
    if (!setting)
        return;
    for (const char *const *choice = setting->choices; choice && *choice; choice++)
        offer(typing, *choice, "");
    if (setting->type == SETTING_SOURCE) {
        offer_names(typing, dataset_bundled_names(), "bundled");
        puts(":files");
    }
}

static void offer_argument(struct typing typing, const struct option_row *option)
{
    g_autofree char *setting = option->letter == 's' ? keep_name(&typing) : NULL;
    if (setting)
        offer_values(typing, setting);
    else if (option->letter == 's')
        offer_settings(typing, "=");
    else if (option->letter == 'd')
        offer_names(typing, display_kind_names(), "");
    else if (option->letter == 'v')
        offer_names(typing, venue_bundled_names(), "bundled");
    offer_for_usage(typing, option->argument);
}

/* NULL unless the word is an option that takes a value. */
static const struct option_row *option_with_value(const char *word)
{
    for (const struct option_row *option = option_rows; option->name; option++)
        if ((g_str_has_prefix(word, "--") && g_str_equal(word + 2, option->name)) ||
            (option->letter == 'o' && g_str_equal(word, "-o")))
            return option->argument ? option : NULL;
    return NULL;
}

/* Both programs' options are rows of the one table. */
static void offer_options(struct typing typing, const char *letters)
{
    g_autofree char *name = keep_name(&typing);
    if (name) {
        if (option_with_value(name))
            offer_argument(typing, option_with_value(name));
        return;
    }
    for (const struct option_row *option = option_rows; option->name; option++) {
        g_autofree char *word = g_strconcat("--", option->name, NULL);
        if (strchr(letters, option->letter))
            offer(typing, word, option->help);
    }
    offer(typing, "--help", "");
    offer(typing, "--version", "");
}

static void offer_operand(struct typing typing, const struct subcommand *subcommand)
{
    if (subcommand->run == model_run)
        offer_names(typing, model_names(), "model");
    if (subcommand->run == fetch_run) {
        g_autoptr(GPtrArray) datasets = needs_of_bundled();
        for (guint i = 0; i < datasets->len; i++) {
            const struct dataset *dataset = datasets->pdata[i];
            offer(typing, dataset->source, dataset->title);
        }
    }
    offer_for_usage(typing, subcommand->usage);
}

static void complete_renderer(char **words, guint last)
{
    struct typing typing = {words[last], 0};
    const struct subcommand *subcommand = subcommand_find(last > 1 ? words[1] : "");
    for (const struct subcommand *other = subcommands + 1; last == 1 && other->name; other++)
        if (other->help)
            offer(typing, other->name, other->help);
    if (option_with_value(words[last - 1]))
        offer_argument(typing, option_with_value(words[last - 1]));
    else if (*typing.word == '-')
        offer_options(typing, subcommand->accepted);
    else
        offer_operand(typing, subcommand);
}

static void complete_command(char **words, guint last)
{
    struct typing typing = {words[last], 0};
    for (const struct command *command = commands; last == 0 && command->name; command++)
        offer(typing, command->name, command->help);
    const struct command *command = last ? command_find(words[0], &(struct error){0}) : NULL;
    if (command && last == 1 && g_str_equal(command->argument, "setting"))
        offer_settings(typing, "");
    else if (command && last == 1)
        offer_for_usage(typing, command->usage);
    else if (command && last == 2 && command->run == command_set)
        offer_values(typing, words[1]);
}

static void complete_console(char **words, guint last)
{
    guint first = 1;
    while (first < last && *words[first] == '-')
        first += option_with_value(words[first]) ? 2 : 1;
    if (first > last)
        offer_argument((struct typing){words[last], 0}, option_with_value(words[last - 1]));
    else if (*words[first] == '-')
        offer_options((struct typing){words[last], 0}, "k");
    else
        complete_command(words + first, last - first);
}

bool complete_run(const struct options *options G_GNUC_UNUSED, struct error *err)
{
    char text[1 << 16];
    size_t length = fread(text, 1, sizeof text, stdin);
    text[length ? length - 1 : 0] = 0;
    g_auto(GStrv) words = g_strsplit(text, "\n", -1);
    guint count = g_strv_length(words);
    if (count < 2)
        return error_set(err, "complete reads the words of a command line, one on each line");
    if (g_str_has_suffix(words[0], "-console"))
        complete_console(words, count - 1);
    else
        complete_renderer(words, count - 1);
    return true;
}

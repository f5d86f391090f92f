#include "control/input/bindings_file.h"

#include "base/config.h"
#include "base/entry.h"
#include "base/file.h"
#include "base/suggest.h"
#include "base/text.h"
#include "base/words.h"
#include "control/command.h"
#include "show/show.h"

enum { CONTROLS_FORMAT = 1, MOST_BINDINGS = 1000 };

struct reader {
    struct bindings *bindings;
    struct config_file file;
    GHashTable *seen; /* the keys that the section in hand has bound */
};

/* "Page Down", "page_down" and "PageDown" are one key. */
static char *squeeze(const char *name)
{
    static const char *const aliases[][2] = {
        {"esc", "escape"}, {"return", "enter"}, {"pgdn", "pagedown"}, {"pgup", "pageup"}, {"del", "delete"}};
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; *name; name++)
        if (!strchr(" -_", *name))
            g_string_append_c(letters, g_ascii_tolower(*name));
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_str_equal(letters->str, aliases[i][0]))
            return g_strdup(aliases[i][1]);
    return g_strdup(letters->str);
}

static const char *find_name(const char *const *names, const char *typed, struct suggestion *suggestion)
{
    g_autofree char *wanted = squeeze(typed);
    for (; *names; names++) {
        if (g_ascii_strcasecmp(*names, wanted) == 0)
            return *names;
        suggestion_offer(suggestion, *names);
    }
    return NULL;
}

static bool read_key(const char *typed, bool is_gamepad, struct key_binding *binding, struct error *err)
{
    struct suggestion suggestion = {.typed = typed};
    if (g_str_equal(typed, " "))
        typed = "Space";
    binding->kind = is_gamepad ? INPUT_BUTTON : INPUT_KEY;
    if (!is_gamepad && g_utf8_strlen(typed, -1) == 1 && g_unichar_isgraph(g_utf8_get_char(typed)))
        binding->key = typed;
    else
        binding->key = find_name(is_gamepad ? display_button_names : display_key_names, typed, &suggestion);
    if (!binding->key && is_gamepad) {
        binding->kind = INPUT_AXIS;
        binding->key = find_name(display_axis_names, typed, &suggestion);
    }
    return binding->key || suggestion_refuse(&suggestion, is_gamepad ? "button or axis" : "key", err);
}

static void resolve_file(const struct reader *reader, char **word)
{
    g_autofree char *folder = g_path_get_dirname(reader->file.name);
    g_auto(GStrv) shows = show_bundled_names();
    if (g_strv_contains((const char *const *)shows, *word))
        return;
    g_autofree char *typed = *word;
    *word = dataset_resolve_source(typed, folder);
}

/* A fault is better found now than when the key is pressed in front of an audience. */
static bool check_setting(const struct reader *reader, const struct command *command, char **words, struct error *err)
{
    if (command->run == command_reset) {
        for (const struct setting *setting = settings; setting->name; setting++)
            if (setting_is_in_group(setting, words[1]))
                return true;
    }
    const struct setting *setting = setting_find(words[1], err);
    if (!setting || command->run != command_set)
        return setting != NULL;
    struct scene scene = scene_default();
    if (!setting_parse(setting, words[2], &scene, err))
        return false;
    if (setting->type == SETTING_SOURCE && *(const char *)setting_member(setting, &scene))
        resolve_file(reader, &words[2]);
    return true;
}

/* The command with its file names made absolute. The caller frees it; on failure it is NULL. */
static char *read_command(const struct reader *reader, const char *key, const char *text, struct error *err)
{
    g_auto(GStrv) words = words_split(text, err);
    if (words && !words[0])
        error_set(err, "the command is empty; write \"none\" for a key that does nothing");
    const struct command *command = words && words[0] ? command_match(words, err) : NULL;
    if (!command)
        return NULL;
    if (g_str_equal(key, "Escape") && g_str_equal(command->name, "quit")) {
        error_set(err, "Escape cannot quit, because presenter clickers send it");
        return NULL;
    }
    if (words[1] && g_str_equal(command->argument, "setting") && !check_setting(reader, command, words, err))
        return NULL;
    if (words[1] && (g_str_equal(command->argument, "source") || g_str_equal(command->argument, "file")))
        resolve_file(reader, &words[1]);
    return words_join(words);
}

/* `texts` holds the key, the command, and any help. */
static bool bind(const struct reader *reader, bool is_gamepad, char **texts, struct error *err)
{
    struct key_binding binding = {.help = texts[2]};
    if (!read_key(texts[0], is_gamepad, &binding, err))
        return false;
    if (!g_hash_table_add(reader->seen, g_strdup(binding.key)))
        return error_set(err, "%s is bound twice", binding.key);
    g_autofree char *command = NULL;
    if (g_ascii_strcasecmp(g_strstrip(texts[1]), "none") != 0) {
        if (binding.kind != INPUT_AXIS)
            command = read_command(reader, binding.key, texts[1], err);
        else if (motion_find(texts[1], err))
            command = g_strdup(texts[1]);
        if (!command)
            return false;
    }
    binding.command = command;
    bindings_set(reader->bindings, binding);
    return true;
}

static bool read_binding(const struct reader *reader, bool is_gamepad, const config_setting_t *entry, struct error *err)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (config_setting_name(entry))
        g_strv_builder_add(builder, config_setting_name(entry));
    int count = config_setting_is_scalar(entry) ? 1 : config_setting_length(entry);
    bool is_plain = !config_setting_is_group(entry);
    for (int i = 0; i < count && is_plain; i++) {
        const config_setting_t *item =
            config_setting_is_scalar(entry) ? entry : config_setting_get_elem(entry, (unsigned)i);
        g_autofree char *text = config_setting_is_scalar(item) ? config_text(item) : NULL;
        is_plain = text && g_utf8_validate(text, -1, NULL);
        if (is_plain)
            g_strv_builder_add(builder, text);
    }
    g_auto(GStrv) texts = g_strv_builder_end(builder);
    if (!is_plain || g_strv_length(texts) < 2 || g_strv_length(texts) > 3)
        return error_set(err, "a binding is written as (\"F1\", \"cue 1\"), with any help as a third text");
    return bind(reader, is_gamepad, texts, err);
}

static void read_section(const struct reader *reader, const char *name, const config_setting_t *root)
{
    const config_setting_t *section = config_member(root, name);
    if (!section)
        return;
    int count = config_setting_length(section);
    if (config_setting_is_scalar(section) || count > MOST_BINDINGS) {
        config_fault(&reader->file, section, "%s is a list of up to %d bindings in ( )", name, MOST_BINDINGS);
        return;
    }
    g_hash_table_remove_all(reader->seen);
    struct error err;
    for (int i = 0; i < count; i++)
        if (!read_binding(reader, g_str_equal(name, "gamepad"), config_item(section, i), &err))
            config_fault(&reader->file, config_item(section, i), "%s", err.message);
}

static bool read_option(const struct reader *reader, const config_setting_t *entry, struct error *err)
{
    static const char *const names[] = {"format", "defaults", "keys", "gamepad", NULL};
    g_autofree char *name = config_dotted_name(entry), *text = config_text(entry);
    double format;
    if (!entry_is_known(entry, names, err))
        return false;
    if (g_str_equal(name, "format"))
        return (text && number_parse(text, &format, NULL) && format == CONTROLS_FORMAT) ||
               error_set(err, "this version reads only format %d", CONTROLS_FORMAT);
    if (!g_str_equal(name, "defaults"))
        return true;
    if (g_strcmp0(text, "off") == 0)
        g_array_set_size(reader->bindings->rows, 0);
    return g_strcmp0(text, "off") == 0 || g_strcmp0(text, "on") == 0 ||
           error_set(err, "defaults is true or false, without quotes");
}

/* Options come first wherever they stand, so that `defaults = false` never removes the file's own bindings. */
static void read_root(const struct reader *reader, const config_setting_t *root)
{
    struct error err;
    for (int i = 0; i < config_setting_length(root); i++)
        if (!read_option(reader, config_item(root, i), &err))
            config_fault(&reader->file, config_item(root, i), "%s", err.message);
    read_section(reader, "keys", root);
    read_section(reader, "gamepad", root);
}

static void read_file(struct bindings *bindings, const char *path, GPtrArray *faults)
{
    g_autofree char *absolute = file_absolute(path);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    config_t config;
    struct error err;
    if (config_load(&config, absolute, &err))
        read_root(&(struct reader){bindings, {.name = absolute, .faults = faults}, seen}, config_root_setting(&config));
    else
        g_ptr_array_add(faults, g_strdup(err.message));
    config_destroy(&config);
}

struct bindings *bindings_load(const char *path, struct error *err)
{
    struct bindings *bindings = bindings_create();
    g_autofree char *own = g_build_filename(g_get_user_config_dir(), "vitrine", "controls.cfg", NULL);
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(g_free);
    if (path || g_file_test(own, G_FILE_TEST_EXISTS))
        read_file(bindings, path ? path : own, faults);
    if (!config_first_fault(faults, err))
        g_clear_pointer(&bindings, bindings_destroy);
    return bindings;
}

bool bindings_recognise(const char *path)
{
    config_t config;
    struct error err;
    bool is_parsed = config_load(&config, path, &err);
    const config_setting_t *root = config_root_setting(&config);
    bool is_controls = is_parsed && (config_member(root, "keys") || config_member(root, "gamepad"));
    config_destroy(&config);
    return is_controls;
}

void bindings_list_faults(const char *path, GPtrArray *faults)
{
    struct bindings *bindings = bindings_create();
    read_file(bindings, path, faults);
    bindings_destroy(bindings);
}

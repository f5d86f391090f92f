#include "show/show_file.h"

#include "show/cue_file.h"

bool show_file_recognise(const config_t *config)
{
    const config_setting_t *root = config_root_setting(config);
    /* Any list of groups will do, so that a misspelt `cues` is reported as that. */
    for (int i = 0; i < config_setting_length(root); i++) {
        const config_setting_t *entry = config_item(root, i);
        if (config_setting_is_list(entry) && config_setting_length(entry) &&
            config_setting_is_group(config_item(entry, 0)))
            return true;
    }
    return config_member(root, "cues") != NULL;
}

static bool is_optional(struct show_reader *reader, const config_setting_t *group)
{
    const config_setting_t *entry = config_setting_is_group(group) ? config_member(group, "optional") : NULL;
    if (!entry_is_second(&reader->file, entry, "off", "on"))
        return false;
    return (show_cue_count(reader->show) && config_member(group, "dataset")) ||
           config_fault(&reader->file, entry, "an optional cue must name a dataset, and cannot be the first");
}

/* `left_out` is the cue before this one if that was left out, else NULL. Returns the same for this one. */
static struct cue *read_cue(struct show_reader *reader, const config_setting_t *group, const struct cue *left_out)
{
    struct show *show = reader->show;
    bool carries_on_left_out = left_out && config_setting_is_group(group) && !config_member(group, "dataset");
    const struct cue *last = show_cue_count(show) ? show_cue(show, show_cue_count(show)) : NULL;
    struct cue *cue = cue_file_read(reader, group, carries_on_left_out ? left_out : last);
    bool is_left_out = (is_optional(reader, group) && !dataset_check_all_fetched(cue_start(cue), &(struct error){0})) ||
                       carries_on_left_out;
    g_ptr_array_add(is_left_out ? show->left_out : show->cues, cue);
    return is_left_out ? cue : NULL;
}

static void read_cues(struct show_reader *reader, const config_setting_t *root)
{
    const config_setting_t *list = config_member(root, "cues");
    int count = entry_list_length(&reader->file, list);
    if (!list)
        config_fault(&reader->file, root, "a show needs cues = ( { ... }, { ... } );");
    if (count > SHOW_MOST_CUES)
        count = config_fault(&reader->file, list, "a show can have at most %d cues", SHOW_MOST_CUES);
    struct show *show = reader->show;
    const struct cue *left_out = NULL;
    for (int i = 0; i < count; i++)
        left_out = read_cue(reader, config_item(list, i), left_out);
    if (count)
        show->safe = cue_file_read_safe(reader, config_member(root, "safe"), show_cue(show, 1));
}

void show_file_read(struct show *show, const config_t *config, bool checks_files, GPtrArray *faults)
{
    static const char *const names[] = {"format", "title", "settings", "loop", "safe", "cues", NULL};
    g_autofree char *folder = g_path_get_dirname(show->source);
    struct show_reader reader = {.file = {show->source, faults, checks_files}, .folder = folder, .show = show};
    const config_setting_t *root = config_root_setting(config);
    if (!entry_check_format(&reader.file, root, "a show", SHOW_FORMAT))
        return;
    entry_is_group_of(&reader.file, root, "a show", names);
    show->title = entry_prose(&reader.file, config_member(root, "title"));
    show->title = show->title ? show->title : g_filename_display_basename(show->source);
    show->loops = entry_is_second(&reader.file, config_member(root, "loop"), "off", "on");
    entry_settings(&reader, config_member(root, "settings"), NULL, &show->settings);
    read_cues(&reader, root);
}

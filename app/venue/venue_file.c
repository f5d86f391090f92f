/* The room: its screens or its dome, its viewer and its settings. */
#include "venue/venue_file.h"

static const double LARGEST_NUMBER = 1e5, NEAREST_VIEWER_M = 0.05, LARGEST_ROOM_M = 100;
static const char POINT[] = "(x, y, z) in metres";

void venue_file_number(struct venue_reader *reader, const config_setting_t *entry, double min, double max,
                       const char *unit, double *number)
{
    double read = entry_number(&reader->file, entry, min, max, unit);
    *number = isnan(read) ? *number : read;
}

bool venue_file_numbers(struct venue_reader *reader, const config_setting_t *entry, int count, const char *form,
                        double *numbers)
{
    return entry && (entry_numbers(entry, ",xX", count, numbers, -LARGEST_NUMBER, LARGEST_NUMBER) == count ||
                     config_fault(&reader->file, entry, "%s is written as %s", entry_name(entry), form));
}

int venue_file_list_length(struct venue_reader *reader, const config_setting_t *root, const char *name)
{
    const config_setting_t *list = config_member(root, name);
    if (!list)
        return config_fault(&reader->file, root, "a venue needs %s = ( { ... }, { ... } );", name);
    int count = entry_list_length(&reader->file, list);
    if (count > VENUE_MOST_OUTPUTS)
        return config_fault(&reader->file, list, "a venue can have at most %d %s", VENUE_MOST_OUTPUTS, name);
    return count;
}

static bool read_point(struct venue_reader *reader, const config_setting_t *group, const char *name, vec3 *point)
{
    const config_setting_t *entry = config_member(group, name);
    if (!entry)
        return config_fault(&reader->file, group, "%s is missing: it is %s", name, POINT);
    if (!venue_file_numbers(reader, entry, 3, POINT, point->at))
        return false;
    return vec3_length(*point) <= LARGEST_ROOM_M ||
           config_fault(&reader->file, entry, "%s is over %.0f m away: places are in metres", name, LARGEST_ROOM_M);
}

static bool read_screen(struct venue_reader *reader, const config_setting_t *group, int index)
{
    static const char *const names[] = {"name", "lower-left", "lower-right", "upper-left", NULL};
    if (!entry_is_group_of(&reader->file, group, "a screen", names))
        return false;
    char *name = reader->screen_names[index] = entry_text(&reader->file, config_member(group, "name"));
    for (int i = 0; name && i < index; i++)
        if (g_strcmp0(name, reader->screen_names[i]) == 0)
            config_fault(&reader->file, group, "two screens are called '%.100s'", name);
    vec3 corners[3] = {0};
    bool ok = true;
    for (int i = 0; i < 3; i++)
        ok &= read_point(reader, group, names[i + 1], &corners[i]);
    struct error err;
    return ok && (screen_from_corners(&reader->screens[index], corners[0], corners[1], corners[2], &err) ||
                  config_fault(&reader->file, group, "%s", err.message));
}

static void read_screens(struct venue_reader *reader, const config_setting_t *root)
{
    struct venue *venue = reader->venue;
    bool has_viewer = read_point(reader, root, "viewer", &venue->viewer), ok = true;
    reader->screen_count = venue_file_list_length(reader, root, "screens");
    for (int i = 0; i < reader->screen_count; i++) {
        const config_setting_t *group = config_item(config_member(root, "screens"), i);
        if (!read_screen(reader, group, i))
            ok = false;
        else if (has_viewer && screen_distance_m(&reader->screens[i], venue->viewer) < NEAREST_VIEWER_M)
            ok = config_fault(&reader->file, group,
                              "the viewer is not in front of this screen: name its corners as the audience sees them");
    }
    if (!ok || !has_viewer || !reader->screen_count)
        return;
    venue->front = screen_front(reader->screens, reader->screen_count);
    if (screen_distance_m(&venue->front, venue->viewer) < NEAREST_VIEWER_M)
        config_fault(&reader->file, config_member(root, "viewer"), "the viewer is beyond the front of the room");
}

static void read_dome(struct venue_reader *reader, const config_setting_t *group)
{
    static const char *const names[] = {"radius",       "aperture",        "tilt",   "front",
                                        "truncate-top", "truncate-bottom", "master", NULL};
    struct venue *venue = reader->venue;
    struct fisheye_desc *dome = &venue->dome;
    if (!entry_is_group_of(&reader->file, group, "dome", names))
        return;
    if (!config_member(group, "radius"))
        config_fault(&reader->file, group, "a dome needs its radius, in metres");
    dome->aperture_deg = 180;
    venue_file_number(reader, config_member(group, "radius"), 0.2, LARGEST_ROOM_M, "metres", &venue->dome_radius_m);
    venue_file_number(reader, config_member(group, "aperture"), 10, 360, "degrees", &dome->aperture_deg);
    venue_file_number(reader, config_member(group, "tilt"), -90, 90, "degrees", &dome->tilt_deg);
    venue_file_number(reader, config_member(group, "front"), -360, 360, "degrees", &dome->front_deg);
    venue_file_number(reader, config_member(group, "truncate-top"), 0, 0.45, "of the diameter", &dome->cut_top);
    venue_file_number(reader, config_member(group, "truncate-bottom"), 0, 0.45, "of the diameter", &dome->cut_bottom);
    venue_file_number(reader, config_member(group, "master"), 16, 16384, "pixels", &venue->front_rows);
}

static void read_room(struct venue_reader *reader, const config_setting_t *root)
{
    const config_setting_t *dome = config_member(root, "dome"), *screens = config_member(root, "screens");
    reader->venue->is_dome = dome != NULL;
    if (!dome && !screens)
        config_fault(&reader->file, root, "a venue needs screens = ( { ... } ); or dome = { ... };");
    else if (!dome)
        read_screens(reader, root);
    else if (screens)
        config_fault(&reader->file, screens, "a venue has screens or a dome, not both");
    else if (config_member(root, "viewer"))
        config_fault(&reader->file, config_member(root, "viewer"),
                     "a dome is seen from its centre, so it has no viewer");
    read_dome(reader, dome);
}

static bool take_setting(void *patch, const char *name, const char *text, struct error *err)
{
    const struct setting *setting = patch_set(patch, name, text, err);
    return setting && (setting->flags & SETTING_OF_SITE ||
                       error_set(err, "%s belongs to a show or a dataset, so a venue cannot set it", name));
}

static void read_settings(struct venue_reader *reader, const config_setting_t *group)
{
    struct venue *venue = reader->venue;
    struct error never;
    for (int i = 0; i < venue->output_count; i++)
        if (venue->outputs[i].stereo != STEREO_OFF)
            patch_set(&venue->settings, "stereo", "venue", &never);
    if (entry_is_group(&reader->file, group, "settings"))
        config_walk(&reader->file, group, take_setting, &venue->settings);
}

void venue_file_read(struct venue_reader *reader, const config_setting_t *root)
{
    static const char *const names[] = {"format",  "title",        "viewer",  "screens",  "dome",
                                        "outputs", "every-output", "windows", "settings", NULL};
    struct venue *venue = reader->venue;
    if (config_member(root, "cues")) {
        config_fault(&reader->file, config_member(root, "cues"), "this is a show, not a venue");
        return;
    }
    if (!entry_check_format(&reader->file, root, "a venue", VENUE_FORMAT))
        return;
    entry_is_group_of(&reader->file, root, "a venue", names);
    venue->title = entry_prose(&reader->file, config_member(root, "title"));
    venue->title = venue->title ? venue->title : g_filename_display_basename(venue->source);
    venue->spans = entry_is_second(&reader->file, config_member(root, "windows"), "separate", "spanned");
    read_room(reader, root);
    venue_file_read_outputs(reader, root);
    read_settings(reader, config_member(root, "settings"));
    for (int i = 0; i < reader->screen_count; i++)
        g_free(reader->screen_names[i]);
}

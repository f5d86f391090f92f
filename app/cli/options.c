#include "cli/options.h"

#include "base/file.h"
#include "base/text.h"
#include "show/model_text.h"
#include "show/timeline.h"
#include "venue/channel.h"

#include <getopt.h>
#include <stdio.h>

enum { LARGEST_SIDE = 16384, MOST_FRAMES = 1000000, USUAL_IDLE_S = 90, LONGEST_IDLE_S = 86400 };
enum { HIGHEST_FPS = 240 };

const struct option_row option_rows[] = {
    {"set", "NAME=VALUE", 's', "change a setting; repeatable ('vitrine reference' lists them)"},
    {"size", "WxH", 'z', "the whole output image, or the window"},
    {"display", "KIND", 'd', "auto, window, headset or offscreen"},
    {"venue", "NAME|FILE", 'v',
     "the room to draw for: 3d-tv, passive-wall, cave, fisheye-dome, mirror-dome, seven-projectors or a file"},
    {"only", "OUTPUT,...", 'y', "draw just these outputs of the venue, by name or number"},
    {"socket", "PATH", 'k', "where the console finds the renderer"},
    {"datasets", "FOLDER", 'f', "offer this folder's cubes and dataset files in the console; repeatable"},
    {"fullscreen", NULL, 'F', "fill the screen"},
    {"controls", "FILE", 'C', "rebind keys and gamepad buttons; by default ~/.config/vitrine/controls.cfg"},
    {"osc", "[HOST:]PORT", 'I', "take OSC commands; on 127.0.0.1 unless HOST is given"},
    {"osc-out", "[HOST:]PORT", 'O', "report changes as OSC; repeatable"},
    {"unattended", NULL, 'u', "run by itself, for visitors"},
    {"idle", "SECONDS", 'i', "when unattended, reset this long after the last input; 90 by default"},
    {"log", "FILE", 'l', "write messages here, keeping the last 1 to 2 MB"},
    {"output", "FILE", 'o', "the file to write, or a film's folder (also -o)"},
    {"cue", "N", 'c', "which cue of a show (by default the first for a still, and all for a film)"},
    {"time", "SECONDS", 't', "how far into the cue (by default its end)"},
    {"fps", "RATE", 'R', "a film's frames in each second; 30 by default"},
    {"supersample", "N", 'S', "cast N by N rays for each pixel, up to 4"},
    {"bits", "8|16", 'B', "for each colour of a PNG"},
    {"restart", NULL, 'A', "delete the frames of an earlier run of this film"},
    {"json", NULL, 'j', "print JSON"},
    {"frames", "N", 'n', "how many frames to time"},
    {"order", "0|1|2", 'r', "which moment"},
    {"seed", "N", 'e', "which random numbers a model gets"},
    {"shape", "XxYxZ", 'p', "a model's size in voxels"},
    {"mirror", "URL", 'M', "fetch from an HTTPS copy of another machine's folder of fetched cubes"},
    {0},
};

void options_print_help(void)
{
    for (size_t i = 0; option_rows[i].name; i++) {
        g_autofree char *form = g_strjoin(" ", option_rows[i].name, option_rows[i].argument, NULL);
        printf("  --%-19s %s\n", form, option_rows[i].help);
    }
    printf("  --help, --version\n");
}

static const char *name_of(int letter)
{
    size_t i = 0;
    while (option_rows[i].letter != letter)
        i++;
    return option_rows[i].name;
}

/* A file that a setting names is found from where the program was started, whatever happens later. */
static bool take_setting(const char *assignment, struct patch *patch, struct error *err)
{
    const struct setting *setting = patch_assign(patch, assignment, err);
    if (!setting || setting->type != SETTING_SOURCE || !*(const char *)setting_member(setting, &patch->values))
        return setting != NULL;
    g_autofree char *source = dataset_resolve_source(setting_member(setting, &patch->values), NULL);
    return setting_parse(setting, source, &patch->values, err);
}

static bool take_for_exhibit(int letter, const char *text, struct exhibit_options *exhibit, struct error *err)
{
    switch (letter) {
    case 'F':
        return exhibit->is_full_screen = true;
    case 'u':
        return exhibit->is_unattended = true;
    case 'C':
        exhibit->controls_path = text;
        return true;
    case 'l':
        exhibit->log_path = text;
        return true;
    case 'I':
        exhibit->osc_address = text;
        return true;
    case 'O':
        g_ptr_array_add(exhibit->osc_out_addresses, (char *)text);
        return true;
    default:
        return (number_parse(text, &exhibit->idle_s, NULL) && exhibit->idle_s > 0 &&
                exhibit->idle_s <= LONGEST_IDLE_S) ||
               error_set(err, "--idle is a number of seconds above 0 and up to %d, not '%s'", LONGEST_IDLE_S, text);
    }
}

static bool take_for_film(int letter, const char *text, struct film_options *film, struct error *err)
{
    switch (letter) {
    case 'A':
        return film->restarts = true;
    case 'S':
        return sizes_parse(text, 1, CHANNEL_MOST_SAMPLES, &film->samples) ||
               error_set(err, "--supersample is a whole number from 1 to %d, not '%s'", CHANNEL_MOST_SAMPLES, text);
    case 'B':
        return (sizes_parse(text, 1, 16, &film->bits) && film->bits % 8 == 0) ||
               error_set(err, "--bits is 8 or 16, not '%s'", text);
    default:
        return (number_parse(text, &film->fps, NULL) && film->fps >= 0.01 && film->fps <= HIGHEST_FPS) ||
               error_set(err, "--fps is a number from 0.01 to %d, such as 29.97, not '%s'", HIGHEST_FPS, text);
    }
}

static bool take(int letter, const char *text, struct options *options, struct error *err)
{
    switch (letter) {
    case 's':
        g_ptr_array_add(options->assignments, (char *)text);
        return take_setting(text, &options->settings, err);
    case 'z':
        return sizes_parse(text, 2, LARGEST_SIDE, options->size) ||
               error_set(err, "--size is WxH, each from 1 to %d, not '%s'", LARGEST_SIDE, text);
    case 'd':
        return display_find_kind(text, &options->display, err);
    case 'n':
        return sizes_parse(text, 1, MOST_FRAMES, &options->frames) ||
               error_set(err, "--frames is a whole number from 1 to %d, not '%s'", MOST_FRAMES, text);
    case 'c':
        return sizes_parse(text, 1, G_MAXINT, &options->cue) ||
               error_set(err, "--cue is a whole number from 1, not '%s'", text);
    case 't':
        return show_parse_time(text, &options->time_s, err);
    case 'r':
        options->order = text[0] - '0';
        return (strlen(text) == 1 && strchr("012", text[0])) || error_set(err, "--order is 0, 1 or 2, not '%s'", text);
    case 'e':
        return model_parse_seed(text, &options->seed, err);
    case 'p':
        return model_parse_shape(text, options->shape, err);
    case 'v':
        options->venue_name = text;
        return true;
    case 'y':
        options->only = text;
        return true;
    case 'M':
        options->mirror = text;
        return download_check_url(text, err);
    case 'k':
        options->socket_path = text;
        return true;
    case 'f':
        g_ptr_array_add(options->dataset_folders, g_canonicalize_filename(text, NULL));
        return g_file_test(text, G_FILE_TEST_IS_DIR) || error_set(err, "--datasets: %s is not a folder", text);
    case 'F':
    case 'C':
    case 'I':
    case 'O':
    case 'u':
    case 'i':
    case 'l':
        return take_for_exhibit(letter, text, &options->exhibit, err);
    case 'R':
    case 'S':
    case 'B':
    case 'A':
        return take_for_film(letter, text, &options->film, err);
    case 'o':
        options->output = text;
        return true;
    default:
        options->json = true;
        return true;
    }
}

static bool check_complete(const struct subcommand *subcommand, const bool *seen, int extra_count, char **extra,
                           struct error *err)
{
    if (extra_count > 1)
        return error_set(err, "one source at a time, but got '%s' and '%s'", extra[0], extra[1]);
    if (seen['y'] && !seen['v'])
        return error_set(err, "--only needs --venue");
    for (const char *letter = subcommand->required; *letter; letter++) {
        if (*letter == '@' && extra_count == 0)
            return error_set(err, "usage: vitrine %s %s", subcommand->name, subcommand->usage);
        if (*letter != '@' && !seen[(int)*letter])
            return error_set(err, "%s needs --%s", subcommand->name, name_of(*letter));
    }
    return true;
}

enum exit_status options_parse(const struct subcommand *subcommand, int argc, char **argv, struct options *options,
                               struct error *err)
{
    struct option known[G_N_ELEMENTS(option_rows)] = {0};
    for (size_t i = 0; option_rows[i].name; i++)
        known[i] = (struct option){option_rows[i].name, option_rows[i].argument ? required_argument : no_argument, NULL,
                                   option_rows[i].letter};
    options->dataset_folders = g_ptr_array_new_with_free_func(g_free);
    options->assignments = g_ptr_array_new();
    options->time_s = INFINITY;
    options->exhibit = (struct exhibit_options){.idle_s = USUAL_IDLE_S, .osc_out_addresses = g_ptr_array_new()};
    bool seen[128] = {0};
    for (int letter; (letter = getopt_long(argc, argv, ":o:", known, NULL)) != -1; seen[letter] = true) {
        if (letter == '?' || letter == ':')
            error_set(err, letter == '?' ? "unknown option '%s'" : "%s needs a value", argv[optind - 1]);
        else if (!strchr(subcommand->accepted, letter))
            error_set(err, "--%s does not apply to %s", name_of(letter),
                      *subcommand->name ? subcommand->name : "the live renderer");
        else if (take(letter, optarg, options, err))
            continue;
        return EXIT_USAGE;
    }
    options->source = optind < argc ? argv[optind] : NULL;
    return check_complete(subcommand, seen, argc - optind, argv + optind, err) ? EXIT_DONE : EXIT_USAGE;
}

bool options_open_venue(struct options *options, struct error *err)
{
    if (!options->venue_name)
        return true;
    options->venue = venue_read(options->venue_name, options->only, err);
    if (!options->venue)
        return false;
    struct patch given = options->settings;
    options->settings = options->venue->settings;
    patch_merge(&options->settings, &given);
    return true;
}

bool options_check_output(const struct options *options, struct error *err)
{
    const char *path = options->output;
    bool is_input = path && (file_same(options->source, path) || venue_reads_file(options->venue, path));
    return !is_input || file_refuse_input(path, err);
}

void options_clear(struct options *options)
{
    venue_unref(options->venue);
    g_ptr_array_unref(options->assignments);
    g_ptr_array_unref(options->dataset_folders);
    g_ptr_array_unref(options->exhibit.osc_out_addresses);
}

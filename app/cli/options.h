/* The command line, and the subcommands that it leads to. */
#pragma once

#include "display/display.h"
#include "scene/patch.h"

#include <glib.h>

enum exit_status { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

/* Strings are NULL where none was given. */
struct exhibit_options {
    const char *controls_path, *log_path, *osc_address;
    GPtrArray *osc_out_addresses;
    double idle_s;
    bool is_full_screen, is_unattended;
};

/* Zero where none was given. */
struct film_options {
    double fps;
    int samples; /* along each side of a pixel */
    int bits;
    bool restarts;
};

struct options {
    const char *source; /* NULL if none was given */
    const char *output;
    const char *socket_path;
    const char *mirror;
    const char *venue_name, *only; /* NULL if not given */
    struct venue *venue;           /* once options_open_venue has read it */
    struct patch settings;
    GPtrArray *assignments; /* each --set, as it was typed */
    GPtrArray *dataset_folders;
    struct exhibit_options exhibit;
    const struct display_kind *display; /* NULL for auto */
    int size[2];                        /* 0 if not given */
    int frames;
    int order;
    int cue;       /* 0 if not given */
    double time_s; /* in the cue; infinite for its end */
    struct film_options film;
    uint64_t seed;
    int shape[3];
    bool json;
};

struct subcommand {
    const char *name;
    const char *usage, *help;        /* one with no help is for the build or the shells, and is not listed */
    const char *accepted, *required; /* options, by their letters in options.c; '@' requires a source */
    bool (*run)(const struct options *options, struct error *err);
};

struct option_row {
    const char *name, *argument; /* an argument written as FILE, FOLDER or a|b is completed as that */
    char letter;
    const char *help;
};

/* Each ends with a row of zeroes. They also make the help, the man pages and the shells' completion. */
extern const struct subcommand subcommands[];
extern const struct option_row option_rows[];
/* The live renderer, unless the word names another. */
const struct subcommand *subcommand_find(const char *word);

/* Reads the arguments that follow the subcommand's name. Returns EXIT_DONE, or the status to leave with. */
enum exit_status options_parse(const struct subcommand *subcommand, int argc, char **argv, struct options *options,
                               struct error *err);
/* Reads the venue, if one was named, and puts its settings under those that were given. */
bool options_open_venue(struct options *options, struct error *err);
/* Refuses to write over the source or the venue. A subcommand looks after the files that its source names. */
bool options_check_output(const struct options *options, struct error *err);
void options_clear(struct options *options);
void options_print_help(void);

/* The scene that the source and the --set options describe. Reads a dataset file or a show, but no cube. */
bool options_scene(const struct options *options, struct scene *scene, struct error *err);

/* Each is in the file of its name. */
bool live_run(const struct options *options, struct error *err);
bool render_run(const struct options *options, struct error *err);
bool info_run(const struct options *options, struct error *err);
bool moment_run(const struct options *options, struct error *err);
bool export_run(const struct options *options, struct error *err);
bool bench_run(const struct options *options, struct error *err);
bool check_run(const struct options *options, struct error *err);
bool model_run(const struct options *options, struct error *err);
bool start_run(const struct options *options, struct error *err);
bool fetch_run(const struct options *options, struct error *err);
bool doctor_run(const struct options *options, struct error *err);
bool complete_run(const struct options *options, struct error *err);
bool manual_run(const struct options *options, struct error *err);
bool reference_run(const struct options *options, struct error *err);

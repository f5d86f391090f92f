#include "base/log.h"
#include "cli/options.h"

#include <signal.h>
#include <stdio.h>

static const char LIVE_OPTIONS[] = "szdkfFCIOuilvy";

const struct subcommand subcommands[] = {
    {"", "[SOURCE]", "run the live renderer, which vitrine-console steers", LIVE_OPTIONS, "", live_run},
    {"start", "[SOURCE]", "run the live renderer, with the console in this terminal; with no display, write a still",
     LIVE_OPTIONS, "", start_run},
    {"render", "SOURCE -o OUT.png|OUT.mp4|FOLDER/ [--cue N] [--time SECONDS]",
     "write a still, or a show as a video or as frames; SOURCE may be a still, to make it again", "szoctvyRSBA", "@o",
     render_run},
    {"bench", "SOURCE --frames N [--json]", "time one full turn around the cube", "sznjvyct", "@n", bench_run},
    {"model", "NAME -o OUT.fits [--seed N] [--shape XxYxZ]", "write a generated cube", "oep", "@o", model_run},
    {"info", "SOURCE [--json]", "tell what a cube holds and how it was understood", "sj", "@", info_run},
    {"moment", "SOURCE --order 0|1|2 -o OUT.fits", "write a moment map", "sro", "@ro", moment_run},
    {"export", "SOURCE -o OUT.xml|OUT.csv", "write a catalogue with its review's verdicts and what its mask measures",
     "so", "@o", export_run},
    {"check", "FILE.cfg", "look for faults in a show, a venue, a dataset file or a controls file", "", "@", check_run},
    {"fetch", "[NAME|FILE.cfg|tour|all]", "download public cubes; alone, list them", "M", "", fetch_run},
    {"doctor", "[--json]", "check this machine, and tell what to do about what it lacks", "jk", "", doctor_run},
    {"reference", "[--controls FILE]", "list the settings, commands and keys", "C", "", reference_run},
    {"manual", "TEMPLATE -o PAGE", NULL, "o", "@o", manual_run},
    {"complete", "", NULL, "", "", complete_run},
    {0},
};

const struct subcommand *subcommand_find(const char *word)
{
    for (const struct subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (strcmp(word, subcommand->name) == 0)
            return subcommand;
    return subcommands;
}

static void print_help(void)
{
    printf("Vitrine shows 3D data cubes in a window, in stereo or in a headset.\n\n");
    for (const struct subcommand *subcommand = subcommands; subcommand->name; subcommand++)
        if (subcommand->help)
            printf("  vitrine %s%s%s\n      %s\n", subcommand->name, *subcommand->name ? " " : "", subcommand->usage,
                   subcommand->help);
    printf("\nSOURCE is a FITS file, a dataset or show (.cfg), or a bundled one such as galaxy or tour.\n\n");
    options_print_help();
}

static bool answer_question(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            print_help();
        else if (strcmp(argv[i], "--version") == 0)
            puts("vitrine " VITRINE_VERSION);
        else
            continue;
        return true;
    }
    return false;
}

int main(int argc, char **argv)
{
    if (answer_question(argc, argv))
        return EXIT_DONE;
    /* A terminal or a pipe that has gone away must not end a show. */
    signal(SIGPIPE, SIG_IGN);
    /* A limit on the size of files is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    const struct subcommand *subcommand = subcommand_find(argc > 1 ? argv[1] : "");
    int skipped = *subcommand->name ? 1 : 0;

    struct options options = {0};
    struct error err;
    enum exit_status status = options_parse(subcommand, argc - skipped, argv + skipped, &options, &err);
    if (status == EXIT_DONE && !(options_open_venue(&options, &err) && options_check_output(&options, &err) &&
                                 subcommand->run(&options, &err)))
        status = EXIT_FAILED;
    if (status == EXIT_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&err, "cannot write to standard output");
        status = EXIT_FAILED;
    }
    if (status != EXIT_DONE)
        log_line("%s", err.message);
    options_clear(&options);
    return (int)status;
}

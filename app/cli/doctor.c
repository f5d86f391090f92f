/* vitrine doctor */
#include "base/text.h"
#include "cli/options.h"
#include "doctor/probes.h"

#include <stdio.h>

enum { INDENT = 18, TEXT_COLUMNS = 80 - INDENT };

static const struct topic {
    const char *name;
    probe *look;
    enum finding_level if_broken; /* where the probe crashes or hangs */
    const char *suspect;
} topics[] = {
    {"Window", probe_window, FINDING_FAULT, "the graphics driver"},
    {"Offscreen", probe_offscreen, FINDING_FAULT, "the graphics driver"},
    {"Monitors", probe_monitors, FINDING_NOTE, "the desktop"},
    {"Headset", probe_headset, FINDING_NOTE, "the OpenXR runtime"},
    {"Socket", probe_socket, FINDING_FAULT, "the socket's file system"},
    {"Sound", probe_sound, FINDING_NOTE, "the sound server"},
    {"Folders", probe_folders, FINDING_NOTE, "the home folder's file system"},
    {"Video", probe_video, FINDING_NOTE, "a file system on the PATH"},
    {"Cluster", probe_cluster, FINDING_NOTE, "Open MPI"},
    {"Real data", probe_data, FINDING_NOTE, "the home folder's file system"},
};

static json_t *examine(const struct topic *topic, const struct options *options)
{
    const char *cause;
    json_t *finding = finding_from_child(topic->look, &(struct examination){options->socket_path}, &cause);
    if (!finding)
        finding = finding_create(topic->if_broken, "Restart it or the machine; if that does not help, reinstall it.",
                                 "%s %s", topic->suspect, cause);
    json_object_set_new(finding, "topic", json_string(topic->name));
    return finding;
}

static const char *member(const json_t *finding, const char *name)
{
    return json_string_value(json_object_get(finding, name));
}

/* From the indent, at which the line stands already. */
static void print_wrapped(const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    long column = 0;
    for (char **word = words; *word; word++) {
        long width = g_utf8_strlen(*word, -1);
        if (column && column + 1 + width > TEXT_COLUMNS) {
            printf("\n%*s", INDENT, "");
            column = 0;
        }
        printf("%s%s", column ? " " : "", *word);
        column += width + (column > 0);
    }
    putchar('\n');
}

static void print_finding(const json_t *finding)
{
    printf("%-7s%-*s", member(finding, "level"), INDENT - 7, member(finding, "topic"));
    print_wrapped(member(finding, "finding"));
    if (member(finding, "advice")) {
        printf("%*s", INDENT, "-> ");
        print_wrapped(member(finding, "advice"));
    }
    fflush(stdout);
}

bool doctor_run(const struct options *options, struct error *err)
{
    if (options->source)
        return error_set(err, "doctor looks at this machine; for a file, use check or info");
    json_auto_t *findings = json_array();
    int faults = 0;
    for (const struct topic *topic = topics; topic < topics + G_N_ELEMENTS(topics); topic++) {
        json_t *finding = examine(topic, options);
        json_array_append_new(findings, finding);
        faults += g_str_equal(member(finding, "level"), "fault");
        if (!options->json)
            print_finding(finding);
    }
    if (options->json) {
        json_dumpf(findings, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    return !faults || error_set(err, "%d fault%s", faults, faults == 1 ? "" : "s");
}

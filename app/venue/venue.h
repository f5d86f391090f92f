/* A venue: the room that a show plays in, as its file describes it. Places are in the file's own metres: x to the
 * audience's right, y up, and z from the front wall toward the audience. Once read, a venue never changes. */
#pragma once

#include "base/rectangle.h"
#include "scene/patch.h"
#include "venue/screen.h"

#include <glib.h>

enum { VENUE_FORMAT = 1, VENUE_MOST_OUTPUTS = 64 };

enum output_kind { OUTPUT_SCREEN, OUTPUT_FISHEYE, OUTPUT_EQUIRECTANGULAR, OUTPUT_MESH, OUTPUT_FRUSTUM };

/* One signal: what a projector or a monitor is sent. */
struct output {
    char *name; /* letters, digits, - and _ only, so it can be part of a file's name */
    int number; /* from 1, among all that the file has */
    int line;   /* in that file */
    enum output_kind kind;
    int size[2];
    struct rectangle place; /* in the venue's whole picture */
    char *monitor;          /* NULL if it names none */
    enum stereo stereo;     /* while the stereo setting is `venue` */
    bool mirrors[2];        /* left for right, top for bottom */
    double gamma;           /* the projector's; 0 for the sRGB curve */
    double black;           /* what it emits for black, as a share of its white */
    bool blends;
    struct screen screen;
    struct view frustum; /* from the dome's centre, in the frame of a fisheye view of it */
    struct warp *warp;   /* venue/warp.h; NULL without a mesh, a frustum or a blend */
};

struct venue {
    char *source; /* a bundled name, or an absolute path */
    char *only;   /* as venue_read got it */
    char *title;
    GHashTable *files;     /* what it was read from: each path, with its struct file_stamp */
    char *digest;          /* of their contents */
    struct patch settings; /* they lie under those of the command line */
    struct output outputs[VENUE_MOST_OUTPUTS];
    int output_count;
    int size[2]; /* of the whole picture, in which the outputs stand side by side */
    bool spans;  /* one window covers all of its monitors */

    vec3 viewer;
    bool is_dome;
    struct fisheye_desc dome; /* without an eye or a focus */
    double dome_radius_m;
    struct screen front; /* of walls: all the screens that share the plane ahead of the viewer */
    double front_rows;   /* the pixels up that wall, or across the dome master that meshes are given */
};

/* For reading one. A file is noted before it is read, so that a save during the reading shows as another edit. */
struct venue *venue_create(void);
void venue_note_file(struct venue *venue, const char *path);
/* `wanted` has a bit for each output. The whole picture shrinks to those that are kept. */
void venue_keep_outputs(struct venue *venue, uint64_t wanted);

/* `source` is a file or a bundled name. `only` is NULL, or the outputs to keep, by name or number, with commas: the
 * others still count for blends and for placing the scene. Reads files, so it belongs on a worker. */
struct venue *venue_read(const char *source, const char *only, struct error *err);
/* The same, but adds every fault to a list of strings. */
struct venue *venue_read_all(const char *source, const char *only, GPtrArray *faults);
struct venue *venue_ref(struct venue *venue); /* Accepts NULL. */
void venue_unref(struct venue *venue);        /* Accepts NULL. */

/* The caller frees them with g_strfreev. */
char **venue_bundled_names(void);
bool venue_is_bundled(const char *source);
/* Whether it is a bundled venue's name, or a file that means to be a venue. */
bool venue_recognise(const char *source);
/* Whether any of its files has changed since it was read. */
bool venue_is_edited(const struct venue *venue);
/* Accepts NULL. */
bool venue_reads_file(const struct venue *venue, const char *path);

/* Where an output lies when the whole picture has this size. With no venue, the one output fills it. */
struct rectangle venue_place(const struct venue *venue, int index, int width, int height);

static inline int venue_output_count(const struct venue *venue)
{
    return venue ? venue->output_count : 1;
}

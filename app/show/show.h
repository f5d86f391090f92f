/* A show: its cues, each resolved to a complete state. It never changes once read, and any thread may share it. */
#pragma once

#include "show/dataset.h"

/* Added to the camera's azimuth. */
struct orbit {
    enum { ORBIT_NONE, ORBIT_TURN, ORBIT_STEADY, ORBIT_SWING } kind;
    double degrees; /* in all, in each second, or to either side */
    double time_s;  /* of the turn, or of one swing there and back */
};

struct waypoint {
    double at_s;
    struct scene scene;
};

struct caption {
    double at_s;
    json_t *text; /* show/translation.h */
};

struct cue {
    char *title, *notes;
    char *place;       /* "file:line" */
    GArray *path;      /* of waypoints; the first is the cue's own settings, at 0 */
    GArray *captions;  /* by time */
    json_t *narration; /* file names, as translations; NULL for none */
    struct orbit orbit;
    double transition_s, duration_s;
    bool is_via_black;
    bool follows; /* the next cue starts by itself */
};

struct show {
    char *source; /* a bundled name or an absolute file name */
    char *title;
    GPtrArray *languages;
    GPtrArray *cues;     /* at least one */
    GPtrArray *left_out; /* optional cues whose data have not been fetched, and those that carry on from them */
    struct cue *safe;
    struct patch settings;  /* that every cue starts from */
    struct patch overrides; /* that win over every cue */
    bool loops, is_narrated;
};

/* A bundled name as it is; a file name made absolute. The caller frees it. */
char *show_resolve_source(const char *source);
/* The caller frees them with g_strfreev. */
char **show_bundled_names(void);
/* Whether the source is a show, sound or faulty, by what it holds. `title` may be NULL; the caller frees *title. */
bool show_recognise(const char *source, char **title);

/* Reads no cube. `overrides` may be NULL. On failure it is NULL, and has added each fault to `faults` as a string. */
struct show *show_read_all(const char *source, const struct patch *overrides, GPtrArray *faults);
/* The same, with the first fault alone. */
struct show *show_read(const char *source, const struct patch *overrides, struct error *err);
/* For taking single cues from it: a missing file that some cue's settings name is no fault. */
struct show *show_read_unchecked(const char *source, struct error *err);
struct show *show_ref(struct show *show);
void show_unref(struct show *show); /* Accepts NULL. */

/* What a cue that names this dataset starts from, in a show with these settings. */
struct scene show_fresh_scene(const struct dataset *dataset, const struct patch *show_settings);
/* Reads a time in a cue: seconds, or "end", which gives INFINITY. */
bool show_parse_time(const char *text, double *time_s, struct error *err);

/* A cue that holds this scene still. */
struct cue *cue_create(const struct scene *scene);
void cue_destroy(struct cue *cue); /* Accepts NULL. */

/* Cues count from 1. */
static inline const struct cue *show_cue(const struct show *show, int number)
{
    return show->cues->pdata[number - 1];
}

static inline int show_cue_count(const struct show *show)
{
    return (int)show->cues->len;
}

static inline struct scene *cue_start(const struct cue *cue)
{
    return &g_array_index(cue->path, struct waypoint, 0).scene;
}

/* Fails unless the show has a cue of this number. */
bool show_check_cue(const struct show *show, int number, struct error *err);
/* The cue after this one, or 0. */
int show_next_cue(const struct show *show, int number);
/* The number that a cue has in another edition of its show. */
int show_match_cue(const struct show *show, int number, const struct show *edited);

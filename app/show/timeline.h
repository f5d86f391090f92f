/* What a show looks like at any moment. These are pure functions, so playing, jumping and filming agree.
 * `site` supplies what a show cannot set: the settings of the site, and the revision of the data. */
#pragma once

#include "show/show.h"

/* How long one caption takes to give way to the next. */
static const double CAPTION_CHANGE_S = 0.8;

/* The picture that a transition leaves behind. */
struct departure {
    struct scene scene;
    struct orbit orbit; /* goes on during the transition, so that the camera never stops short */
    double orbit_s;     /* how far into that it was */
    double duration_s;
    bool is_via_black;
};

/* The whole state `time_s` into a cue, when each cue before it has run for its duration. */
struct scene timeline_scene(const struct show *show, int number, double time_s, const struct scene *site);

/* The transition into a cue, under the same condition. */
struct departure timeline_departure(const struct show *show, int number, const struct scene *site);
/* The cue alone, with no transition into it. */
struct scene timeline_cue_scene(const struct cue *cue, double time_s, const struct scene *site);
/* What a cue leaves for the next to carry on from. */
struct scene timeline_cue_end(const struct cue *cue);

/* A departure from `scene` that turns the short way toward `goal`, and slowly enough for an audience. */
struct departure departure_toward(const struct scene *scene, const struct scene *goal);
/* The state `elapsed_s` after departing, on the way to a goal that may itself be moving. */
struct scene departure_blend(const struct departure *departure, const struct scene *goal, double elapsed_s);

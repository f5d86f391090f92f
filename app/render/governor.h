/* Holds a frame time: learns from timers what the renderer's work costs here, and picks the best grade that fits. */
#pragma once

#include "render/picture.h"

enum { GOVERNOR_TIMERS = 4 };

struct timer {
    GLuint queries[2];
    double work, cpu_s;
    bool is_running;
};

/* Start with zeroes. */
struct governor {
    int rung;
    int wished_rung;         /* its own choice */
    bool is_led;             /* `rung` is set from outside */
    double seconds_per_work; /* 0 until a frame has been timed */
    double slowest_per_work; /* among recent looks */
    double last_per_work;
    double frame_s;                /* of the last frame that was timed */
    const struct subject *subject; /* only compared */
    struct timer timers[GOVERNOR_TIMERS];
    int next_timer;
};

/* Gives all the pictures of a frame one grade, so that they match at their seams, and starts timing the frame. */
void governor_begin(struct governor *governor, struct picture_desc *descs, int count, double target_s);
/* Call once the picture has been drawn and sent to its targets. */
void governor_end(struct governor *governor);
/* How much of a picture can be drawn in this time. */
double governor_work_in(const struct governor *governor, double duration_s);
void governor_clear(struct governor *governor);

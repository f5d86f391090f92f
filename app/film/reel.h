/* A show at a fixed time step. Every cue lasts for its duration, also one that would wait for GO. */
#pragma once

#include "show/show.h"

enum { REEL_MOST_FRAMES = 999999 };

struct reel {
    const struct show *show;
    struct scene site; /* show/timeline.h */
    int first_cue, last_cue;
    double fps;
    int frame_count; /* set by reel_measure */
};

bool reel_measure(struct reel *reel, struct error *err);
/* When a cue starts; for the one after the last, when the reel ends. */
double reel_cue_start_s(const struct reel *reel, int number);
/* Frames count from 0, which shows the very start. */
struct scene reel_scene(const struct reel *reel, int frame);

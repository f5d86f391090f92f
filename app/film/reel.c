#include "film/reel.h"

#include "show/timeline.h"

/* So that rounding in a sum of durations neither adds a frame nor makes a cut late. */
static const double TOLERANCE_S = 1e-7;

double reel_cue_start_s(const struct reel *reel, int number)
{
    double start_s = 0;
    for (int before = reel->first_cue; before < number; before++)
        start_s += show_cue(reel->show, before)->duration_s;
    return start_s;
}

bool reel_measure(struct reel *reel, struct error *err)
{
    double frames = ceil((reel_cue_start_s(reel, reel->last_cue + 1) - TOLERANCE_S) * reel->fps);
    if (frames < 1)
        return error_set(err, "%s: there is nothing to film; give the cue a duration",
                         show_cue(reel->show, reel->first_cue)->place);
    if (frames > REEL_MOST_FRAMES)
        return error_set(err, "the film would have %.0f frames, and the most is %d", frames, REEL_MOST_FRAMES);
    reel->frame_count = (int)frames;
    return true;
}

struct scene reel_scene(const struct reel *reel, int frame)
{
    int number = reel->first_cue;
    double time_s = frame / reel->fps;
    for (; number < reel->last_cue && time_s + TOLERANCE_S >= show_cue(reel->show, number)->duration_s; number++)
        time_s -= show_cue(reel->show, number)->duration_s;
    return timeline_scene(reel->show, number, fmax(time_s, 0), &reel->site);
}

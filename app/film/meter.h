/* A film's progress on standard error: a bar on a terminal, else a line now and then. */
#pragma once

#include <stdbool.h>

struct meter {
    int done, count;
    int kept; /* from an earlier run */
    double start_s, shown_s;
    double first_s; /* when the first frame was done: loading and compiling do not count toward the pace */
    int uncounted;  /* frames that were begun before that, one for each rank */
    bool is_on_terminal, has_bar;
};

struct meter meter_start(int count, int kept, int ranks);
void meter_count_frame(struct meter *meter);
/* Clears the bar, and sums up if the frames are all done. */
void meter_finish(struct meter *meter);

#include "film/meter.h"

#include "base/bar.h"
#include "base/clock.h"
#include "base/log.h"

#include <math.h>
#include <unistd.h>

static const double BAR_PERIOD_S = 0.1, LINE_PERIOD_S = 15;

struct meter meter_start(int count, int kept, int ranks)
{
    if (kept > 0)
        log_line("keeping %d of %d frames from an earlier run", kept, count);
    return (struct meter){.done = kept,
                          .count = count,
                          .kept = kept,
                          .start_s = clock_now_s(),
                          .shown_s = -INFINITY,
                          .uncounted = ranks,
                          .is_on_terminal = isatty(STDERR_FILENO)};
}

static char *format_duration(double duration_s)
{
    long seconds = lround(duration_s);
    return g_strdup_printf("%ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

static void show(struct meter *meter)
{
    double fps = (meter->done - meter->kept - meter->uncounted) / fmax(clock_now_s() - meter->first_s, 1e-6);
    g_autofree char *left = format_duration((meter->count - meter->done) / fps);
    g_autofree char *line =
        g_strdup_printf("%d of %d frames, %.3g a second, %s left", meter->done, meter->count, fps, left);
    meter->shown_s = clock_now_s();
    meter->has_bar = meter->is_on_terminal;
    if (meter->has_bar)
        bar_show((double)meter->done / meter->count, line);
    else
        log_line("%s", line);
}

void meter_count_frame(struct meter *meter)
{
    int made = ++meter->done - meter->kept;
    if (made <= meter->uncounted)
        meter->first_s = clock_now_s();
    /* Ranks report in bursts, so a pace takes two rounds to measure. */
    else if (made >= 2 * meter->uncounted &&
             clock_now_s() - meter->shown_s >= (meter->is_on_terminal ? BAR_PERIOD_S : LINE_PERIOD_S))
        show(meter);
}

void meter_finish(struct meter *meter)
{
    if (meter->has_bar)
        bar_clear();
    meter->has_bar = false;
    double elapsed_s = clock_now_s() - meter->start_s;
    g_autofree char *elapsed = format_duration(elapsed_s);
    int made = meter->done - meter->kept;
    if (made > 0 && meter->done == meter->count)
        log_line("rendered %d frames in %s, %.3g a second", made, elapsed, made / elapsed_s);
}

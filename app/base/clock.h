#pragma once

#include <glib.h>

/* Seconds on a clock that never steps back. */
static inline double clock_now_s(void)
{
    return (double)g_get_monotonic_time() * 1e-6;
}

/* Plays one sound file at a time. Files and the device are handled on a thread of its own, so no call here waits. */
#pragma once

#include "base/error.h"

struct narrator *narrator_create(void);
void narrator_destroy(struct narrator *narrator); /* Accepts NULL. */

/* Plays the file from this time on, in place of any other. An empty name only tries the device. */
void narrator_play(struct narrator *narrator, const char *path, double from_s);
void narrator_stop(struct narrator *narrator);

/* How far into the file the device is. NaN until it starts, after it ends, and after a failure. */
double narrator_time_s(struct narrator *narrator);
/* Whether the last attempt to play failed, and why. */
bool narrator_has_failed(struct narrator *narrator, struct error *err);

/* Opens the sound device and closes it again, on this thread. Returns its driver's name, or NULL. */
const char *narrator_try_device(struct error *err);

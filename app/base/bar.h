/* A progress bar on standard error, for when that is a terminal. */
#pragma once

/* Replaces the line that the cursor is on. `fraction` is from 0 to 1. */
void bar_show(double fraction, const char *text);
void bar_clear(void);

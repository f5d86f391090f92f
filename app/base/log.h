#pragma once

#include "base/error.h"

/* One line on standard error, after the program's name and made printable. Safe from any thread. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* For a program that runs for months. From now on, lines that come too fast or that nobody reads are counted and left
 * out. With a `path`, standard error goes to that file, which becomes PATH.1 when it is full. */
bool log_bound(const char *path, struct error *err);
/* Call it often: libraries write to standard error too. */
void log_tend(void);
/* Makes room for the last words, which say why the program ends. */
void log_finish(void);

#pragma once

/* One line on standard error, after the program's name and made printable. Safe from any thread. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

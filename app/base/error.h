#pragma once

#include <stdbool.h>

/* Why something failed, as one sentence for the user. */
struct error {
    char message[1536];
};

/* Both return false, so that a failing function can end with `return error_set(...)`. */
bool error_set(struct error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Puts "context: " before the message. */
bool error_prefix(struct error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

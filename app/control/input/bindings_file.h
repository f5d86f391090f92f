/* The controls file, which changes the default bindings. */
#pragma once

#include "control/input/bindings.h"

/* `path` NULL is the user's own file, if there is one. The caller owns the result; on failure it is NULL. */
struct bindings *bindings_load(const char *path, struct error *err);

/* Whether it is a controls file, by what it holds. */
bool bindings_recognise(const char *path);
/* Adds each fault as "file:line: message". */
void bindings_list_faults(const char *path, GPtrArray *faults);

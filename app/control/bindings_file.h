/* The controls file, which changes the default bindings. */
#pragma once

#include "control/bindings.h"

/* `path` NULL is the user's own file, if there is one. The caller owns the result; on failure it is NULL. */
struct bindings *bindings_load(const char *path, struct error *err);

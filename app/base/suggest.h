/* "Did you mean": finds the known name nearest to one that was typed. */
#pragma once

#include "base/error.h"

#include <stddef.h>

/* Set `typed`, then offer each known name. */
struct suggestion {
    const char *typed;
    const char *best;
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);
/* Says that there is no such `kind` of thing, and names the nearest if it is near. Returns false. */
bool suggestion_refuse(const struct suggestion *suggestion, const char *kind, struct error *err);

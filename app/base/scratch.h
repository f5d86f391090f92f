/* Files with no name, for what is too large for memory. They vanish when closed, even after a crash. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* A descriptor, or -1. */
int scratch_create(struct error *err);
/* Safe from many threads. */
bool scratch_write(int descriptor, int64_t offset, const void *bytes, size_t size, struct error *err);

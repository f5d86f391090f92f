/* A second GL context for a display, which another thread can use. */
#pragma once

#include "render/allocator.h"

/* The display's own context must be current. The handle is NULL if the driver refuses. */
struct spare_context spare_open(void);
/* Before the display is closed. */
void spare_close(struct spare_context context);

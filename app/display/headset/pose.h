/* Between OpenXR's poses and transforms. */
#pragma once

#include "base/vector.h"
#include "display/headset/runtime.h"

struct transform pose_transform(XrPosef pose);
/* The transform must be rigid. */
XrPosef pose_of(const struct transform *transform);

/* `pose` is set only if `is_valid` comes out true. */
bool pose_locate(XrSpace space, XrSpace base, XrTime time, struct transform *pose, bool *is_valid, struct error *err);

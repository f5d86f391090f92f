/* The connection to an OpenXR runtime that has a headset. It needs no GL context, so any thread may make it. */
#pragma once

#include "base/error.h"

#include <openxr/openxr.h>

enum { EYE_COUNT = 2 };

struct runtime {
    XrInstance instance;
    XrSystemId system;
    XrEnvironmentBlendMode blend_mode;
    PFN_xrGetVisibilityMaskKHR get_visibility_mask; /* NULL where the runtime has none */
    bool takes_depth;
    XrExtent2Di eye_sizes[EYE_COUNT]; /* as the runtime recommends */
    char headset_name[XR_MAX_SYSTEM_NAME_SIZE];
};

/* It can take seconds, as some runtimes start on demand. The caller owns the result; NULL where there is no headset. */
struct runtime *runtime_connect(struct error *err);
void runtime_disconnect(struct runtime *runtime); /* Accepts NULL. */

/* Whether an OpenXR call succeeded. If not, err has the cause in words, the call and the result's name. */
bool runtime_check(XrResult result, const char *call, struct error *err);
#define RUNTIME_CALL(err, function, ...) runtime_check(function(__VA_ARGS__), #function, err)

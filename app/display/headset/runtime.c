#include "display/headset/runtime.h"

#include "display/headset/hush.h"

#include <glib.h>
#include <openxr/openxr_reflection.h>

enum { MAX_BLEND_MODES = 16 };

static const char *result_name(XrResult result)
{
#define NAME_ROW(name, value) {name, #name},
    static const struct {
        XrResult result;
        const char *name;
    } names[] = {XR_LIST_ENUM_XrResult(NAME_ROW)};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i].result == result)
            return names[i].name;
    return "an unknown result";
}

static const char *result_cause(XrResult result)
{
    switch (result) {
    case XR_ERROR_RUNTIME_UNAVAILABLE:
        return "no OpenXR runtime is installed and active";
    case XR_ERROR_RUNTIME_FAILURE:
    case XR_ERROR_INITIALIZATION_FAILED:
        return "the OpenXR runtime is not running, or has failed";
    case XR_ERROR_INSTANCE_LOST:
    case XR_ERROR_SESSION_LOST:
        return "the OpenXR runtime has stopped";
    case XR_ERROR_EXTENSION_NOT_PRESENT:
        return "the OpenXR runtime does not support OpenGL";
    case XR_ERROR_FORM_FACTOR_UNAVAILABLE:
        return "the headset is not connected";
    case XR_ERROR_FORM_FACTOR_UNSUPPORTED:
    case XR_ERROR_VIEW_CONFIGURATION_TYPE_UNSUPPORTED:
        return "the OpenXR runtime does not drive a stereo headset";
    case XR_ERROR_GRAPHICS_DEVICE_INVALID:
        return "the window is not on the headset's GPU";
    default:
        return "the OpenXR runtime refused a request";
    }
}

bool runtime_check(XrResult result, const char *call, struct error *err)
{
    return XR_SUCCEEDED(result) || error_set(err, "%s (%s: %s)", result_cause(result), call, result_name(result));
}

static bool create_instance(struct runtime *runtime, struct error *err)
{
    static const char *const extensions[] = {"XR_KHR_opengl_enable", XR_KHR_VISIBILITY_MASK_EXTENSION_NAME};
    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        /* Newer headers would ask for 1.1, which some runtimes refuse. */
        .applicationInfo = {.applicationName = "Vitrine", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = G_N_ELEMENTS(extensions),
        .enabledExtensionNames = extensions,
    };
    XrResult result = xrCreateInstance(&info, &runtime->instance);
    if (XR_SUCCEEDED(result))
        xrGetInstanceProcAddr(runtime->instance, "xrGetVisibilityMaskKHR",
                              (PFN_xrVoidFunction *)&runtime->get_visibility_mask);
    /* The mask only saves work. */
    if (result == XR_ERROR_EXTENSION_NOT_PRESENT) {
        info.enabledExtensionCount = 1;
        result = xrCreateInstance(&info, &runtime->instance);
    }
    return runtime_check(result, "xrCreateInstance", err);
}

static bool find_headset(struct runtime *runtime, struct error *err)
{
    XrSystemGetInfo info = {.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSystemProperties properties = {.type = XR_TYPE_SYSTEM_PROPERTIES};
    if (!RUNTIME_CALL(err, xrGetSystem, runtime->instance, &info, &runtime->system) ||
        !RUNTIME_CALL(err, xrGetSystemProperties, runtime->instance, runtime->system, &properties))
        return false;
    g_strlcpy(runtime->headset_name, properties.systemName, sizeof runtime->headset_name);
    return true;
}

static bool read_eye_sizes(struct runtime *runtime, struct error *err)
{
    XrViewConfigurationView views[EYE_COUNT] = {{.type = XR_TYPE_VIEW_CONFIGURATION_VIEW},
                                                {.type = XR_TYPE_VIEW_CONFIGURATION_VIEW}};
    uint32_t count;
    if (!RUNTIME_CALL(err, xrEnumerateViewConfigurationViews, runtime->instance, runtime->system,
                      XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, EYE_COUNT, &count, views))
        return false;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        runtime->eye_sizes[eye] = (XrExtent2Di){(int32_t)views[eye].recommendedImageRectWidth,
                                                (int32_t)views[eye].recommendedImageRectHeight};
    return true;
}

/* Opaque where there is a choice: faint gas needs a black background. */
static bool choose_blend_mode(struct runtime *runtime, struct error *err)
{
    XrEnvironmentBlendMode modes[MAX_BLEND_MODES] = {XR_ENVIRONMENT_BLEND_MODE_OPAQUE};
    uint32_t count;
    if (!RUNTIME_CALL(err, xrEnumerateEnvironmentBlendModes, runtime->instance, runtime->system,
                      XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, MAX_BLEND_MODES, &count, modes))
        return false;
    runtime->blend_mode = modes[0];
    for (uint32_t i = 0; i < count; i++)
        if (modes[i] == XR_ENVIRONMENT_BLEND_MODE_OPAQUE)
            runtime->blend_mode = modes[i];
    return true;
}

struct runtime *runtime_connect(struct error *err)
{
    struct runtime *runtime = g_new0(struct runtime, 1);
    struct hush hush = hush_begin();
    if (!create_instance(runtime, err) || !find_headset(runtime, err) || !read_eye_sizes(runtime, err) ||
        !choose_blend_mode(runtime, err)) {
        runtime_disconnect(runtime);
        runtime = NULL;
    }
    hush_end(hush);
    return runtime;
}

void runtime_disconnect(struct runtime *runtime)
{
    if (runtime && runtime->instance)
        xrDestroyInstance(runtime->instance);
    g_free(runtime);
}

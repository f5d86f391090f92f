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

/* Returns whether the runtime offers it. */
static bool enable_if_offered(GPtrArray *enabled, const GArray *offered, const char *name)
{
    for (guint i = 0; i < offered->len; i++) {
        if (g_str_equal(g_array_index(offered, XrExtensionProperties, i).extensionName, name)) {
            g_ptr_array_add(enabled, (char *)name);
            return true;
        }
    }
    return false;
}

static bool list_extensions(GArray *offered, struct error *err)
{
    uint32_t count;
    if (!RUNTIME_CALL(err, xrEnumerateInstanceExtensionProperties, NULL, 0, &count, NULL))
        return false;
    for (uint32_t i = 0; i < count; i++)
        g_array_append_vals(offered, &(XrExtensionProperties){.type = XR_TYPE_EXTENSION_PROPERTIES}, 1);
    return RUNTIME_CALL(err, xrEnumerateInstanceExtensionProperties, NULL, count, &count,
                        (XrExtensionProperties *)offered->data);
}

static bool create_instance(struct runtime *runtime, struct error *err)
{
    g_autoptr(GArray) offered = g_array_new(false, false, sizeof(XrExtensionProperties));
    g_autoptr(GPtrArray) enabled = g_ptr_array_new();
    if (!list_extensions(offered, err))
        return false;
    g_ptr_array_add(enabled, "XR_KHR_opengl_enable");
    bool has_mask = enable_if_offered(enabled, offered, XR_KHR_VISIBILITY_MASK_EXTENSION_NAME);
    runtime->takes_depth = enable_if_offered(enabled, offered, XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME);
    enable_if_offered(enabled, offered, "XR_EXT_user_presence");
    XrInstanceCreateInfo info = {
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        /* Newer headers would ask for 1.1, which some runtimes refuse. */
        .applicationInfo = {.applicationName = "Vitrine", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = enabled->len,
        .enabledExtensionNames = (const char *const *)enabled->pdata,
    };
    if (!RUNTIME_CALL(err, xrCreateInstance, &info, &runtime->instance))
        return false;
    if (has_mask)
        xrGetInstanceProcAddr(runtime->instance, "xrGetVisibilityMaskKHR",
                              (PFN_xrVoidFunction *)&runtime->get_visibility_mask);
    return true;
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

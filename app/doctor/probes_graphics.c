#include "display/headset/runtime.h"
#include "display/monitors.h"
#include "display/offscreen.h"
#include "doctor/probes.h"

#include <glad/gl.h>

enum { TRIAL_SIDE = 64 };

static const char DRIVER_ADVICE[] =
    "Install the GPU's driver. On Debian that is libgl1-mesa-dri for AMD and Intel, and "
    "nvidia-driver for NVIDIA. Unset LIBGL_ALWAYS_SOFTWARE if it is set.";

static int gl_limit(GLenum name)
{
    GLint limit = 0;
    glGetIntegerv(name, &limit);
    return limit;
}

static json_t *describe_context(void)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    bool is_software = g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader", renderer, G_REGEX_CASELESS, 0);
    g_autofree char *advice = g_strconcat("It is too slow for a headset or a large screen. ", DRIVER_ADVICE,
                                          " With two GPUs, set DRI_PRIME=1, or for NVIDIA run under prime-run.", NULL);
    return finding_create(is_software ? FINDING_NOTE : FINDING_OK, is_software ? advice : NULL,
                          "%s%s, OpenGL %s. Pictures up to %d pixels a side, 3D textures up to %d, buffers up to %d "
                          "million texels",
                          is_software ? "software rendering: " : "", renderer, glGetString(GL_VERSION),
                          gl_limit(GL_MAX_TEXTURE_SIZE), gl_limit(GL_MAX_3D_TEXTURE_SIZE),
                          gl_limit(GL_MAX_TEXTURE_BUFFER_SIZE) / 1000000);
}

static struct window *open_unseen(struct events *events, struct error *err)
{
    return window_open(
        &(struct window_desc){.width = TRIAL_SIDE, .height = TRIAL_SIDE, .events = events, .is_hidden = true}, err);
}

json_t *probe_window(const struct examination *examination G_GNUC_UNUSED)
{
    if (!display_has_desktop())
        return finding_create(FINDING_NOTE,
                              "Stills and films need none. For a live picture, start from the desktop; over SSH, set "
                              "DISPLAY=:0 to use the machine's own screen.",
                              "there is no desktop: neither DISPLAY nor WAYLAND_DISPLAY is set");
    struct events events = {0};
    struct error err;
    struct window *window = open_unseen(&events, &err);
    if (!window) {
        g_autofree char *advice = g_strconcat(
            "Check that DISPLAY names your own desktop; X forwarding has no OpenGL 4.5. ", DRIVER_ADVICE, NULL);
        return finding_create(FINDING_FAULT, advice, "%s", err.message);
    }
    json_t *finding = describe_context();
    window_close(window);
    events_clear(&events);
    return finding;
}

json_t *probe_offscreen(const struct examination *examination G_GNUC_UNUSED)
{
    struct error err;
    struct offscreen *offscreen = offscreen_open(TRIAL_SIDE, TRIAL_SIDE, &err);
    if (!offscreen)
        return finding_create(FINDING_FAULT,
                              "Stills and films need it. On Debian, install libegl-mesa0 and "
                              "libgl1-mesa-dri, or nvidia-driver.",
                              "%s", err.message);
    json_t *finding = describe_context();
    offscreen_close(offscreen);
    return finding;
}

json_t *probe_monitors(const struct examination *examination G_GNUC_UNUSED)
{
    struct events events = {0};
    struct window *window = open_unseen(&events, &(struct error){0});
    if (!window)
        return finding_create(FINDING_NOTE, "See Window, above.", "none can be seen without a window");
    g_autofree char *list = monitors_describe();
    window_close(window);
    events_clear(&events);
    if (!*list)
        return finding_create(FINDING_NOTE, "Turn the screens on in the desktop's display settings, or with xrandr.",
                              "the desktop has none");
    return finding_create(FINDING_OK, NULL, "%s", list);
}

static const char *headset_advice(const char *failure)
{
    if (strstr(failure, "XR_ERROR_FORM_FACTOR_UNAVAILABLE"))
        return "Plug the headset in and turn it on; for a wireless one, start its client.";
    if (strstr(failure, "XR_ERROR_EXTENSION_NOT_PRESENT"))
        return "Make a runtime with XR_KHR_opengl_enable the active one, such as SteamVR, Monado or WiVRn.";
    return "For VR, install and start SteamVR, Monado or WiVRn, and make it the active runtime or name its manifest in "
           "XR_RUNTIME_JSON. XR_LOADER_DEBUG=all shows the search.";
}

json_t *probe_headset(const struct examination *examination G_GNUC_UNUSED)
{
    struct error err;
    struct runtime *runtime = runtime_connect(&err);
    if (!runtime)
        return finding_create(FINDING_NOTE, headset_advice(err.message), "%s", err.message);
    XrInstanceProperties about = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    xrGetInstanceProperties(runtime->instance, &about);
    bool has_x11 = g_getenv("DISPLAY");
    json_t *finding = finding_create(
        has_x11 ? FINDING_OK : FINDING_NOTE, has_x11 ? NULL : "A headset needs an X display, or Xwayland: set DISPLAY.",
        "%s, %dx%d for each eye, on %s %d.%d.%d", runtime->headset_name, runtime->eye_sizes[0].width,
        runtime->eye_sizes[0].height, about.runtimeName, XR_VERSION_MAJOR(about.runtimeVersion),
        XR_VERSION_MINOR(about.runtimeVersion), (int)XR_VERSION_PATCH(about.runtimeVersion));
    runtime_disconnect(runtime);
    return finding;
}

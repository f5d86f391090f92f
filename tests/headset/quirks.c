/* Preloaded into the renderer, this makes Monado behave in ways that other runtimes are reported to, and that the
 * specification allows. QUIRKS in the environment lists them by name. With "reports" it also says what the
 * renderer hands in. The file that PRETEND names says, from moment to moment, what else Monado seems to do. */
#define GL_GLEXT_PROTOTYPES
#define XR_USE_GRAPHICS_API_OPENGL
#include <GL/glx.h>
#include <dlfcn.h>
#include <openxr/openxr_platform.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((PFN_##function)dlsym(RTLD_NEXT, #function))

static bool has(const char *quirk)
{
    const char *quirks = getenv("QUIRKS");
    return quirks && strstr(quirks, quirk);
}

static bool pretends(const char *word)
{
    char words[64] = "";
    const char *path = getenv("PRETEND");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (file) {
        words[fread(words, 1, sizeof words - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(words, word);
}

static XrInstance the_instance;
static XrSession the_session;

static void report_path(const char *what, XrPath path)
{
    char text[XR_MAX_PATH_LENGTH];
    uint32_t length;
    if (has("reports") && xrPathToString(the_instance, path, sizeof text, &length, text) == XR_SUCCESS)
        fprintf(stderr, "quirks: %s %s\n", what, text);
}

static XrResult meddle(XrResult result)
{
    Display *display = glXGetCurrentDisplay();
    if (has("meddles") && display) {
        glEnable(GL_NONE); /* leaves an error */
        glXMakeCurrent(display, None, NULL);
    }
    return result;
}

/* A runtime that is slow to start: if GATE names a pipe, it answers once that has been opened and closed. */
XrResult xrCreateInstance(const XrInstanceCreateInfo *createInfo, XrInstance *instance)
{
    const char *gate = getenv("GATE");
    FILE *pipe = gate ? fopen(gate, "r") : NULL;
    if (pipe) {
        fgetc(pipe);
        fclose(pipe);
    }
    return REAL(xrCreateInstance)(createInfo, instance);
}

XrResult xrCreateSwapchain(XrSession session, const XrSwapchainCreateInfo *createInfo, XrSwapchain *swapchain)
{
    if (has("refuses-srgb") && createInfo->format == GL_SRGB8_ALPHA8)
        return XR_ERROR_SWAPCHAIN_FORMAT_UNSUPPORTED;
    fprintf(stderr, "quirks: format %#x\n", (unsigned)createInfo->format);
    return meddle(REAL(xrCreateSwapchain)(session, createInfo, swapchain));
}

XrResult xrWaitSwapchainImage(XrSwapchain swapchain, const XrSwapchainImageWaitInfo *waitInfo)
{
    static unsigned calls;
    if (has("times-out") && ++calls % 7 == 0)
        return XR_TIMEOUT_EXPIRED;
    return meddle(REAL(xrWaitSwapchainImage)(swapchain, waitInfo));
}

XrResult xrSuggestInteractionProfileBindings(XrInstance instance,
                                             const XrInteractionProfileSuggestedBinding *suggestedBindings)
{
    XrResult result = REAL(xrSuggestInteractionProfileBindings)(instance, suggestedBindings);
    the_instance = instance;
    if (result == XR_SUCCESS)
        report_path("accepted", suggestedBindings->interactionProfile);
    return result;
}

XrResult xrApplyHapticFeedback(XrSession session, const XrHapticActionInfo *hapticActionInfo,
                               const XrHapticBaseHeader *hapticFeedback)
{
    XrResult result = REAL(xrApplyHapticFeedback)(session, hapticActionInfo, hapticFeedback);
    if (result == XR_SUCCESS)
        report_path("tick", hapticActionInfo->subactionPath);
    return meddle(result);
}

XrResult xrSyncActions(XrSession session, const XrActionsSyncInfo *syncInfo)
{
    the_session = session;
    return meddle(pretends("unfocused") ? XR_SESSION_NOT_FOCUSED : REAL(xrSyncActions)(session, syncInfo));
}

XrResult xrLocateSpace(XrSpace space, XrSpace baseSpace, XrTime time, XrSpaceLocation *location)
{
    XrResult result = REAL(xrLocateSpace)(space, baseSpace, time, location);
    if (pretends("untracked"))
        location->locationFlags = 0;
    return result;
}

XrResult xrLocateViews(XrSession session, const XrViewLocateInfo *viewLocateInfo, XrViewState *viewState,
                       uint32_t viewCapacityInput, uint32_t *viewCountOutput, XrView *views)
{
    XrResult result =
        REAL(xrLocateViews)(session, viewLocateInfo, viewState, viewCapacityInput, viewCountOutput, views);
    if (pretends("untracked"))
        viewState->viewStateFlags = 0;
    return result;
}

XrResult xrPollEvent(XrInstance instance, XrEventDataBuffer *eventData)
{
    static bool is_unfocused, is_worn;
    if (pretends("unfocused") != is_unfocused) {
        is_unfocused = !is_unfocused;
        *(XrEventDataSessionStateChanged *)eventData =
            (XrEventDataSessionStateChanged){XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL, the_session,
                                             is_unfocused ? XR_SESSION_STATE_VISIBLE : XR_SESSION_STATE_FOCUSED, 0};
        return XR_SUCCESS;
    }
    if (pretends("worn") != is_worn) {
        is_worn = !is_worn;
        /* XrEventDataUserPresenceChangedEXT has its flag where this has its state. */
        *(XrEventDataSessionStateChanged *)eventData = (XrEventDataSessionStateChanged){
            (XrStructureType)1000470000, NULL, the_session, (XrSessionState)is_worn, 0};
        return XR_SUCCESS;
    }
    return REAL(xrPollEvent)(instance, eventData);
}

/* In the swapchain's first image. */
static float least_depth(XrSwapchain swapchain)
{
    XrSwapchainImageOpenGLKHR images[8];
    uint32_t count;
    for (int i = 0; i < 8; i++)
        images[i] = (XrSwapchainImageOpenGLKHR){.type = XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR};
    xrEnumerateSwapchainImages(swapchain, 8, &count, (XrSwapchainImageBaseHeader *)images);
    static float depths[1 << 20];
    GLint size[2];
    glGetTextureLevelParameteriv(images->image, 0, GL_TEXTURE_WIDTH, &size[0]);
    glGetTextureLevelParameteriv(images->image, 0, GL_TEXTURE_HEIGHT, &size[1]);
    glGetTextureImage(images->image, 0, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof depths, depths);
    float least = 1;
    for (int i = 0; i < size[0] * size[1]; i++)
        least = depths[i] < least ? depths[i] : least;
    return least;
}

static void report_layers(const XrFrameEndInfo *frame)
{
    static uint32_t last_count;
    const XrCompositionLayerProjection *picture = (const void *)frame->layers[frame->layerCount - 1];
    const XrCompositionLayerDepthInfoKHR *depth = picture->views[0].next;
    if (frame->layerCount != last_count)
        fprintf(stderr, "quirks: layers %spicture%s\n",
                frame->layers[0]->type == XR_TYPE_COMPOSITION_LAYER_QUAD ? "quad " : "", depth ? "+depth" : "");
    last_count = frame->layerCount;
    if (depth && pretends("measures")) {
        float value = least_depth(depth->subImage.swapchain);
        fprintf(stderr, "quirks: nearest %g m\n",
                depth->nearZ * depth->farZ / (depth->farZ - value * (depth->farZ - depth->nearZ)));
    }
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *frameEndInfo)
{
    static unsigned pictures;
    if (has("reports") && frameEndInfo->layerCount > 0)
        report_layers(frameEndInfo);
    if (has("user-exits") && frameEndInfo->layerCount > 0 && ++pictures == 5)
        xrRequestExitSession(session);
    return meddle(REAL(xrEndFrame)(session, frameEndInfo));
}

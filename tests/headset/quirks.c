/* Preloaded into the renderer, this makes Monado behave in ways that other runtimes are reported to, and that the
 * specification allows. QUIRKS in the environment lists them by name. */
#include <GL/glx.h>
#include <dlfcn.h>
#include <openxr/openxr.h>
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

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo *frameEndInfo)
{
    static unsigned pictures;
    if (has("user-exits") && frameEndInfo->layerCount > 0 && ++pictures == 5)
        xrRequestExitSession(session);
    return meddle(REAL(xrEndFrame)(session, frameEndInfo));
}

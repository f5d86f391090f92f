#include "display/headset/binding.h"

#include <glad/gl.h>

#include <GL/glx.h>
#include <glib.h>

#define XR_USE_PLATFORM_XLIB
#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

/* A lost context reports an error for ever. */
enum { MAX_STALE_ERRORS = 8 };

struct binding {
    XrGraphicsBindingOpenGLXlibKHR glx;
};

/* GLFW does not tell which config it chose, but the context knows. */
static bool find_config(XrGraphicsBindingOpenGLXlibKHR *glx)
{
    int id = 0, screen = 0, count = 0, visual = 0;
    glXQueryContext(glx->xDisplay, glx->glxContext, GLX_FBCONFIG_ID, &id);
    glXQueryContext(glx->xDisplay, glx->glxContext, GLX_SCREEN, &screen);
    GLXFBConfig *configs = glXChooseFBConfig(glx->xDisplay, screen, (int[]){GLX_FBCONFIG_ID, id, None}, &count);
    if (!configs)
        return false;
    glx->glxFBConfig = configs[0];
    XFree(configs);
    glXGetFBConfigAttrib(glx->xDisplay, glx->glxFBConfig, GLX_VISUAL_ID, &visual);
    glx->visualid = (uint32_t)visual;
    return true;
}

struct binding *binding_create(struct error *err)
{
    struct binding binding = {.glx = {.type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR,
                                      .xDisplay = glXGetCurrentDisplay(),
                                      .glxDrawable = glXGetCurrentDrawable(),
                                      .glxContext = glXGetCurrentContext()}};
    if (binding.glx.glxContext && find_config(&binding.glx))
        return g_memdup2(&binding, sizeof binding);
    error_set(err, "OpenXR needs an X11 window, and this GLFW library made another kind");
    return NULL;
}

void binding_destroy(struct binding *binding)
{
    g_free(binding);
}

void binding_restore(const struct binding *binding)
{
    const XrGraphicsBindingOpenGLXlibKHR *glx = &binding->glx;
    if (glXGetCurrentContext() != glx->glxContext || glXGetCurrentDrawable() != glx->glxDrawable)
        glXMakeCurrent(glx->xDisplay, glx->glxDrawable, glx->glxContext);
    for (int i = 0; i < MAX_STALE_ERRORS && glGetError() != GL_NO_ERROR; i++)
        continue;
}

bool binding_check(const struct binding *binding, XrResult result, const char *call, struct error *err)
{
    binding_restore(binding);
    return runtime_check(result, call, err);
}

/* The specification demands this question before a session is made. A version above the runtime's maximum is only
 * untested by it, and is allowed. */
static bool check_gl_version(const struct binding *binding, const struct runtime *runtime, struct error *err)
{
    PFN_xrVoidFunction function;
    if (!RUNTIME_CALL(err, xrGetInstanceProcAddr, runtime->instance, "xrGetOpenGLGraphicsRequirementsKHR", &function))
        return false;
    PFN_xrGetOpenGLGraphicsRequirementsKHR get_requirements = (PFN_xrGetOpenGLGraphicsRequirementsKHR)function;
    XrGraphicsRequirementsOpenGLKHR needs = {.type = XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    if (!BINDING_CALL(binding, err, get_requirements, runtime->instance, runtime->system, &needs))
        return false;
    GLint major, minor;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    XrVersion least = needs.minApiVersionSupported;
    return XR_MAKE_VERSION((XrVersion)major, (XrVersion)minor, UINT32_MAX) >= least ||
           error_set(err, "the OpenXR runtime needs OpenGL %d.%d, and the driver has %d.%d", XR_VERSION_MAJOR(least),
                     XR_VERSION_MINOR(least), major, minor);
}

bool binding_create_session(const struct binding *binding, const struct runtime *runtime, XrSession *session,
                            struct error *err)
{
    XrSessionCreateInfo info = {
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = &binding->glx, .systemId = runtime->system};
    return check_gl_version(binding, runtime, err) &&
           BINDING_CALL(binding, err, xrCreateSession, runtime->instance, &info, session);
}

#include "display/spare.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <glib.h>

/* One or the other. */
struct spare {
    GLFWwindow *hidden_window;
    EGLDisplay egl;
    EGLContext context;
};

static void make_current(void *handle, bool is_current)
{
    const struct spare *spare = handle;
    if (spare->hidden_window) {
        glfwMakeContextCurrent(is_current ? spare->hidden_window : NULL);
    } else if (is_current) {
        eglBindAPI(EGL_OPENGL_API);
        eglMakeCurrent(spare->egl, EGL_NO_SURFACE, EGL_NO_SURFACE, spare->context);
    } else {
        eglReleaseThread();
    }
}

static void share_offscreen(struct spare *spare, bool is_robust)
{
    spare->egl = eglGetCurrentDisplay();
    EGLint wanted[] = {EGL_CONFIG_ID, 0, EGL_NONE}, count;
    EGLConfig config = NULL;
    eglQueryContext(spare->egl, eglGetCurrentContext(), EGL_CONFIG_ID, &wanted[1]);
    eglChooseConfig(spare->egl, wanted, &config, 1, &count);
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 4,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 5,
                                 is_robust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
                                 EGL_LOSE_CONTEXT_ON_RESET,
                                 EGL_NONE};
    spare->context = eglCreateContext(spare->egl, config, eglGetCurrentContext(), attributes);
}

/* The other hints are still those of the display's window. */
static void share_window(struct spare *spare, bool is_robust)
{
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, is_robust ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    spare->hidden_window = glfwCreateWindow(1, 1, "", NULL, glfwGetCurrentContext());
    glfwWindowHint(GLFW_VISIBLE, GLFW_TRUE);
}

struct spare_context spare_open(void)
{
    /* Contexts that share must agree on this. */
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    struct spare spare = {0};
    (glfwGetCurrentContext() ? share_window : share_offscreen)(&spare, strategy == GL_LOSE_CONTEXT_ON_RESET);
    return (struct spare_context){make_current,
                                  spare.hidden_window || spare.context ? g_memdup2(&spare, sizeof spare) : NULL};
}

void spare_close(struct spare_context context)
{
    struct spare *spare = context.handle;
    if (spare && spare->hidden_window)
        glfwDestroyWindow(spare->hidden_window);
    else if (spare)
        eglDestroyContext(spare->egl, spare->context);
    g_free(spare);
}

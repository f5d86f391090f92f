/* Preloaded into the renderer, this stands in for hardware. Files in the folder that DEVICES names steer it. */
#include <EGL/egl.h>
#include <GLFW/glfw3.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static const char *path_of(const char *name)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("DEVICES"), name);
    return path;
}

static bool exists(const char *name)
{
    return access(path_of(name), F_OK) == 0;
}

/* The file "pad" is a gamepad, and holds its GLFWgamepadstate. */
int glfwJoystickPresent(int jid)
{
    return jid == GLFW_JOYSTICK_2 && exists("pad");
}

const char *glfwGetGamepadName(int jid)
{
    return glfwJoystickPresent(jid) ? "Model Pad" : NULL;
}

int glfwGetGamepadState(int jid, GLFWgamepadstate *state)
{
    FILE *file = glfwJoystickPresent(jid) ? fopen(path_of("pad"), "rb") : NULL;
    bool ok = file && fread(state, sizeof *state, 1, file) == 1;
    if (file)
        fclose(file);
    return ok;
}

/* A virtual X display has no robust contexts, so for a window the request has to stand for the context. */
static bool window_is_robust;
static int robustness;

void glfwWindowHint(int hint, int value)
{
    if (hint == GLFW_CONTEXT_ROBUSTNESS)
        robustness = value;
    REAL(glfwWindowHint)(hint, value);
}

GLFWwindow *glfwCreateWindow(int width, int height, const char *title, GLFWmonitor *monitor, GLFWwindow *share)
{
    if (!share)
        window_is_robust = robustness == GLFW_LOSE_CONTEXT_ON_RESET;
    return REAL(glfwCreateWindow)(width, height, title, monitor, share);
}

static void (*get_integer)(GLenum name, GLint *value);

/* The GPU hangs while "hang" exists, and has been reset once "reset" does. As with a real driver, only a context that
 * asked to hear of a reset is told. */
static GLenum get_reset_status(void)
{
    while (exists("hang"))
        usleep(1000);
    GLint strategy = 0;
    get_integer(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    return (window_is_robust || strategy == GL_LOSE_CONTEXT_ON_RESET) && exists("reset") ? GL_UNKNOWN_CONTEXT_RESET
                                                                                         : GL_NO_ERROR;
}

static GLFWglproc find(const char *finder, const char *name)
{
    GLFWglproc (*real)(const char *) = (GLFWglproc(*)(const char *))dlsym(RTLD_NEXT, finder);
    if (strcmp(name, "glGetGraphicsResetStatus") != 0)
        return real(name);
    get_integer = (void (*)(GLenum, GLint *))real("glGetIntegerv");
    return (GLFWglproc)get_reset_status;
}

GLFWglproc glfwGetProcAddress(const char *procname)
{
    return find("glfwGetProcAddress", procname);
}

GLFWglproc eglGetProcAddress(const char *procname)
{
    return find("eglGetProcAddress", procname);
}

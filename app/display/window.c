#include "display/window.h"

#include "display/keyboard.h"
#include "display/mouse.h"
#include "display/relay.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

struct placing {
    int x, y, width, height;
};

struct window {
    GLFWwindow *glfw;
    struct events *events;
    struct window *first; /* NULL for the first itself */
    struct relay relay;
    bool is_quad;
    struct keyboard keyboard;
    struct mouse mouse;
    struct placing windowed; /* where it was before it went full screen */
    double period_s;
    int swap_interval;
};

static struct window *window_of(GLFWwindow *glfw)
{
    return glfwGetWindowUserPointer(glfw);
}

/* The monitor under the window's centre; NULL if there is no monitor at all. */
static GLFWmonitor *find_monitor(GLFWwindow *glfw)
{
    struct placing at;
    glfwGetWindowPos(glfw, &at.x, &at.y);
    glfwGetWindowSize(glfw, &at.width, &at.height);
    int count;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left, top;
        glfwGetMonitorPos(monitors[i], &left, &top);
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        int x = at.x + at.width / 2 - left, y = at.y + at.height / 2 - top;
        if (mode && x >= 0 && x < mode->width && y >= 0 && y < mode->height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

static void measure_period(struct window *window)
{
    GLFWmonitor *monitor = find_monitor(window->glfw);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    window->period_s = 1.0 / (mode && mode->refreshRate > 0 ? mode->refreshRate : 60);
}

bool window_is_full_screen(const struct window *window)
{
    return glfwGetWindowMonitor(window->glfw);
}

static void take_monitor(struct window *window, GLFWmonitor *monitor)
{
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void window_set_full_screen(struct window *window, bool is_on)
{
    struct placing *at = &window->windowed;
    if (is_on == window_is_full_screen(window))
        return;
    if (!is_on) {
        glfwSetWindowMonitor(window->glfw, NULL, at->x, at->y, at->width, at->height, GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->glfw, &at->x, &at->y);
    glfwGetWindowSize(window->glfw, &at->width, &at->height);
    take_monitor(window, find_monitor(window->glfw));
}

void window_fill_monitor(struct window *window, GLFWmonitor *monitor)
{
    window_hide_cursor(window, true);
    if (glfwGetWindowMonitor(window->glfw) != monitor)
        take_monitor(window, monitor);
}

void window_cover(struct window *window, int left, int top, int width, int height)
{
    window_hide_cursor(window, true);
    glfwSetWindowAttrib(window->glfw, GLFW_DECORATED, GLFW_FALSE);
    glfwSetWindowAttrib(window->glfw, GLFW_FLOATING, GLFW_TRUE);
    glfwSetWindowMonitor(window->glfw, NULL, left, top, width, height, GLFW_DONT_CARE);
}

void window_release(struct window *window)
{
    const struct placing *at = &window->windowed;
    window_hide_cursor(window, false);
    glfwSetWindowAttrib(window->glfw, GLFW_DECORATED, GLFW_TRUE);
    glfwSetWindowAttrib(window->glfw, GLFW_FLOATING, GLFW_FALSE);
    glfwSetWindowMonitor(window->glfw, NULL, at->x, at->y, at->width, at->height, GLFW_DONT_CARE);
}

static struct mouse *mouse_of(GLFWwindow *glfw)
{
    struct mouse *mouse = &window_of(glfw)->mouse;
    glfwGetWindowSize(glfw, &mouse->width, &mouse->height);
    return mouse;
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    mouse_press(mouse_of(glfw), button, action == GLFW_PRESS, modifiers);
}

static void on_cursor(GLFWwindow *glfw, double x, double y)
{
    mouse_move(mouse_of(glfw), x, y,
               glfwGetKey(glfw, GLFW_KEY_LEFT_CONTROL) || glfwGetKey(glfw, GLFW_KEY_RIGHT_CONTROL));
}

static void on_scroll(GLFWwindow *glfw, G_GNUC_UNUSED double x, double y)
{
    events_add(window_of(glfw)->events, (struct input_event){.kind = INPUT_ZOOM, .y = y});
}

static void on_character(GLFWwindow *glfw, unsigned character)
{
    struct window *window = window_of(glfw);
    events_add(window->events, keyboard_type(&window->keyboard, character));
}

static void on_key(GLFWwindow *glfw, int key, G_GNUC_UNUSED int scancode, int action, int modifiers)
{
    struct window *window = window_of(glfw);
    if (action != GLFW_RELEASE)
        events_add(window->events, keyboard_press(&window->keyboard, key, action == GLFW_REPEAT, modifiers));
}

static void on_move(GLFWwindow *glfw, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y)
{
    window_of(glfw)->mouse.rest_x = NAN;
    measure_period(window_of(glfw));
}

static void on_close(GLFWwindow *glfw)
{
    events_add(window_of(glfw)->events, (struct input_event){.kind = INPUT_CLOSE});
}

static void listen_to_input(struct window *window)
{
    glfwSetWindowUserPointer(window->glfw, window);
    window->mouse = (struct mouse){.events = window->events, .rest_x = NAN};
    glfwGetCursorPos(window->glfw, &window->mouse.x, &window->mouse.y);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCursorPosCallback(window->glfw, on_cursor);
    glfwSetScrollCallback(window->glfw, on_scroll);
    glfwSetCharCallback(window->glfw, on_character);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetWindowPosCallback(window->glfw, on_move);
    glfwSetWindowCloseCallback(window->glfw, on_close);
}

static bool start_glfw(G_GNUC_UNUSED bool needs_x11)
{
#ifdef GLFW_PLATFORM_X11 /* GLFW 3.4 prefers Wayland */
    /* Left to choose, it would not say why neither works. */
    bool may_use_wayland = !needs_x11 && g_getenv("WAYLAND_DISPLAY");
    glfwInitHint(GLFW_PLATFORM, may_use_wayland ? GLFW_ANY_PLATFORM : GLFW_PLATFORM_X11);
#endif
    return glfwInit();
}

static GLFWwindow *create_window(const struct window_desc *desc)
{
    int width = desc->width, height = desc->height;
    glfwWindowHint(GLFW_VISIBLE, !desc->is_hidden);
    glfwWindowHint(GLFW_STEREO, desc->is_quad);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); /* or focusing the console would minimise a full-screen show */
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Vitrine");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "vitrine");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "vitrine");
#endif
    GLFWwindow *glfw = glfwCreateWindow(width, height, "Vitrine", NULL, NULL);
    /* Some drivers cannot report a reset, and refuse to be asked. */
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
    return glfw ? glfw : glfwCreateWindow(width, height, "Vitrine", NULL, NULL);
}

static struct window *adopt(GLFWwindow *glfw, struct events *events, bool is_quad)
{
    struct window *window = g_new(struct window, 1);
    *window = (struct window){.glfw = glfw, .events = events, .is_quad = is_quad, .swap_interval = -1};
    glfwGetWindowSize(glfw, &window->windowed.width, &window->windowed.height);
    listen_to_input(window);
    measure_period(window);
    return window;
}

static void explain_failure(bool lacks_quad, struct error *err)
{
    const char *cause = NULL;
    glfwGetError(&cause);
    if (lacks_quad)
        error_set(err, "the graphics driver offers no quad-buffer stereo: turn it on in the driver's settings, or "
                       "choose another stereo format");
    else
        error_set(err, "cannot open a window: %s", cause ? cause : "OpenGL 4.5 is missing");
}

struct window *window_open(const struct window_desc *desc, struct error *err)
{
    bool has_started = start_glfw(desc->needs_x11);
    GLFWwindow *glfw = has_started ? create_window(desc) : NULL;
    if (glfw)
        glfwMakeContextCurrent(glfw);
    if (glfw && gladLoadGL(glfwGetProcAddress))
        return adopt(glfw, desc->events, desc->is_quad);
    explain_failure(has_started && desc->is_quad, err);
    glfwTerminate();
    return NULL;
}

struct window *window_open_beside(struct window *first, struct error *err)
{
    /* Contexts that share must agree on this. */
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, glfwGetWindowAttrib(first->glfw, GLFW_CONTEXT_ROBUSTNESS));
    GLFWwindow *glfw = glfwCreateWindow(first->windowed.width, first->windowed.height, "Vitrine", NULL, first->glfw);
    if (!glfw) {
        explain_failure(false, err);
        return NULL;
    }
    struct window *window = adopt(glfw, first->events, first->is_quad);
    window->first = first;
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    if (window->first)
        relay_clear(&window->relay);
    glfwDestroyWindow(window->glfw);
    if (!window->first)
        glfwTerminate();
    g_free(window);
}

void window_set_title(struct window *window, const char *title)
{
    glfwSetWindowTitle(window->glfw, title);
}

void window_hide_cursor(struct window *window, bool is_hidden)
{
    glfwSetInputMode(window->glfw, GLFW_CURSOR, is_hidden ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL);
}

void window_gather_input(G_GNUC_UNUSED struct window *window)
{
    glfwPollEvents();
}

struct target window_target(struct window *window)
{
    struct target target = {.is_quad = window->is_quad};
    glfwGetFramebufferSize(window->glfw, &target.width, &target.height);
    if (target.height == 0 || glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED))
        return (struct target){0};
    return window->first ? relay_target(&window->relay, target) : target;
}

double window_period_s(const struct window *window)
{
    return window->period_s;
}

static void swap(struct window *window, bool wait_for_refresh)
{
    if (window->swap_interval != wait_for_refresh) {
        window->swap_interval = wait_for_refresh;
        glfwSwapInterval(window->swap_interval);
    }
    glfwSwapBuffers(window->glfw);
}

/* The commands given so far finish before any that the other context is given from now on. */
static void hand_over(const struct window *to)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    glfwMakeContextCurrent(to->glfw);
    glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(fence);
}

void window_swap(struct window *window, bool wait_for_refresh)
{
    if (window->first) {
        hand_over(window);
        relay_show(&window->relay);
    }
    swap(window, wait_for_refresh);
    if (window->first)
        hand_over(window->first);
}

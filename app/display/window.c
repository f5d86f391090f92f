#include "display/window.h"

#include "display/keyboard.h"

#include <glad/gl.h>

#include <GLFW/glfw3.h>

/* A mouse on a shaking table moves less than this, in the cursor's units. */
static const double LEAST_TOUCH = 8;

struct placing {
    int x, y, width, height;
};

struct window {
    GLFWwindow *glfw;
    struct events *events;
    double cursor_x, cursor_y;
    double rest_x, rest_y; /* where the cursor last counted as touched; NaN after the window has moved under it */
    struct keyboard keyboard;
    bool is_dragging;
    int drag_button;
    enum input_kind drag_kind;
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

void window_set_full_screen(struct window *window, bool is_on)
{
    struct placing *at = &window->windowed;
    if (is_on == window_is_full_screen(window))
        return;
    if (!is_on) {
        glfwSetWindowMonitor(window->glfw, NULL, at->x, at->y, at->width, at->height, GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = find_monitor(window->glfw);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return;
    glfwGetWindowPos(window->glfw, &at->x, &at->y);
    glfwGetWindowSize(window->glfw, &at->width, &at->height);
    glfwSetWindowMonitor(window->glfw, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers)
{
    struct window *window = window_of(glfw);
    events_add(window->events, (struct input_event){.kind = INPUT_TOUCH});
    if (action == GLFW_PRESS && button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        bool orbits = button == GLFW_MOUSE_BUTTON_LEFT && !(modifiers & GLFW_MOD_SHIFT);
        window->is_dragging = true;
        window->drag_button = button;
        window->drag_kind = orbits ? INPUT_ORBIT : INPUT_PAN;
    } else if (button == window->drag_button) {
        window->is_dragging = false;
    }
}

static void note_touch(struct window *window, double x, double y)
{
    double moved = hypot(x - window->rest_x, y - window->rest_y);
    if (moved < LEAST_TOUCH)
        return;
    if (!isnan(moved))
        events_add(window->events, (struct input_event){.kind = INPUT_TOUCH});
    window->rest_x = x;
    window->rest_y = y;
}

static void on_cursor(GLFWwindow *glfw, double x, double y)
{
    struct window *window = window_of(glfw);
    int height; /* in the cursor's units, which are not pixels on every HiDPI screen */
    glfwGetWindowSize(glfw, NULL, &height);
    if (window->is_dragging && height > 0)
        events_add(window->events, (struct input_event){.kind = window->drag_kind,
                                                        .x = (x - window->cursor_x) / height,
                                                        .y = (window->cursor_y - y) / height});
    note_touch(window, x, y);
    window->cursor_x = x;
    window->cursor_y = y;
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
    window_of(glfw)->rest_x = NAN;
    measure_period(window_of(glfw));
}

static void on_close(GLFWwindow *glfw)
{
    events_add(window_of(glfw)->events, (struct input_event){.kind = INPUT_CLOSE});
}

static void listen_to_input(struct window *window)
{
    glfwSetWindowUserPointer(window->glfw, window);
    glfwGetCursorPos(window->glfw, &window->cursor_x, &window->cursor_y);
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
    glfwInitHint(GLFW_PLATFORM, needs_x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
    return glfwInit();
}

static GLFWwindow *create_window(int width, int height)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); /* or focusing the console would minimise a full-screen show */
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Vitrine");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "vitrine");
    GLFWwindow *glfw = glfwCreateWindow(width, height, "Vitrine", NULL, NULL);
    /* Some drivers cannot report a reset, and refuse to be asked. */
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
    return glfw ? glfw : glfwCreateWindow(width, height, "Vitrine", NULL, NULL);
}

struct window *window_open(int width, int height, bool needs_x11, struct events *events, struct error *err)
{
    GLFWwindow *glfw = start_glfw(needs_x11) ? create_window(width, height) : NULL;
    if (glfw)
        glfwMakeContextCurrent(glfw);
    if (!glfw || !gladLoadGL(glfwGetProcAddress)) {
        const char *cause = NULL;
        glfwGetError(&cause);
        error_set(err, "cannot open a window: %s", cause ? cause : "OpenGL 4.5 is missing");
        glfwTerminate();
        return NULL;
    }
    struct window *window = g_new(struct window, 1);
    *window = (struct window){.glfw = glfw, .events = events, .rest_x = NAN, .swap_interval = -1};
    listen_to_input(window);
    measure_period(window);
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    glfwDestroyWindow(window->glfw);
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

struct target window_target(const struct window *window)
{
    struct target target = {0};
    glfwGetFramebufferSize(window->glfw, &target.width, &target.height);
    if (target.height == 0 || glfwGetWindowAttrib(window->glfw, GLFW_ICONIFIED))
        return (struct target){0};
    return target;
}

double window_period_s(const struct window *window)
{
    return window->period_s;
}

void window_swap(struct window *window, bool wait_for_refresh)
{
    if (window->swap_interval != wait_for_refresh) {
        window->swap_interval = wait_for_refresh;
        glfwSwapInterval(window->swap_interval);
    }
    glfwSwapBuffers(window->glfw);
}

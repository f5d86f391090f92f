#include "display/offscreen.h"

#include "display/kind.h"

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glib.h>
#include <string.h>

enum { MAX_DEVICES = 32, RATE_HZ = 60 };

struct offscreen {
    EGLDisplay egl;
    EGLContext context;
    GLuint texture;
    struct target target;
};

static void release_context(struct offscreen *offscreen)
{
    if (offscreen->context) {
        eglMakeCurrent(offscreen->egl, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->egl, offscreen->context);
    }
    if (offscreen->egl)
        eglTerminate(offscreen->egl);
    offscreen->context = EGL_NO_CONTEXT;
    offscreen->egl = EGL_NO_DISPLAY;
}

static EGLContext create_context(EGLDisplay egl)
{
    static const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint robust[] = {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                    EGL_LOSE_CONTEXT_ON_RESET,
                                    EGL_CONTEXT_MAJOR_VERSION,
                                    4,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    5,
                                    EGL_NONE}; /* core */
    EGLConfig config;
    EGLint count = 0;
    if (!egl || !eglInitialize(egl, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(egl, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;
    EGLContext context = eglCreateContext(egl, config, EGL_NO_CONTEXT, robust);
    /* Some drivers cannot report a reset, and refuse the first attribute. */
    return context ? context : eglCreateContext(egl, config, EGL_NO_CONTEXT, robust + 2);
}

static bool try_platform(struct offscreen *offscreen, EGLenum platform, void *device)
{
    offscreen->egl = eglGetPlatformDisplay(platform, device, NULL);
    offscreen->context = create_context(offscreen->egl);
    if (offscreen->context && eglMakeCurrent(offscreen->egl, EGL_NO_SURFACE, EGL_NO_SURFACE, offscreen->context) &&
        gladLoadGL(eglGetProcAddress))
        return true;
    release_context(offscreen);
    return false;
}

/* The device platform is the only way to NVIDIA's driver without a display server. */
static bool try_gpus(struct offscreen *offscreen)
{
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !list(MAX_DEVICES, devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!is_software && try_platform(offscreen, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool create_image(struct offscreen *offscreen, int width, int height, struct error *err)
{
    GLint texture_limit, viewport_limit[2];
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &texture_limit);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport_limit);
    int max_width = MIN(texture_limit, viewport_limit[0]), max_height = MIN(texture_limit, viewport_limit[1]);
    if (width > max_width || height > max_height)
        return error_set(err, "a picture of %dx%d is larger than this OpenGL driver's limit of %dx%d", width, height,
                         max_width, max_height);

    offscreen->target = (struct target){.width = width, .height = height};
    glCreateTextures(GL_TEXTURE_2D, 1, &offscreen->texture);
    glTextureStorage2D(offscreen->texture, 1, GL_RGBA8, width, height);
    glCreateFramebuffers(1, &offscreen->target.framebuffer);
    glNamedFramebufferTexture(offscreen->target.framebuffer, GL_COLOR_ATTACHMENT0, offscreen->texture, 0);
    if (glGetError() != GL_NO_ERROR ||
        glCheckNamedFramebufferStatus(offscreen->target.framebuffer, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return error_set(err, "there is not enough graphics memory for a picture of %dx%d", width, height);
    glClearTexImage(offscreen->texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    return true;
}

struct offscreen *offscreen_open(int width, int height, struct error *err)
{
    struct offscreen *offscreen = g_new0(struct offscreen, 1);
    if (!try_gpus(offscreen) && !try_platform(offscreen, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY))
        error_set(err, "no EGL driver offers OpenGL 4.5: install the GPU's driver, or Mesa's software rasteriser");
    else if (create_image(offscreen, width, height, err))
        return offscreen;
    offscreen_close(offscreen);
    return NULL;
}

void offscreen_close(struct offscreen *offscreen)
{
    if (!offscreen)
        return;
    if (offscreen->texture) {
        glDeleteFramebuffers(1, &offscreen->target.framebuffer);
        glDeleteTextures(1, &offscreen->texture);
    }
    release_context(offscreen);
    g_free(offscreen);
}

static void *open_image(const struct display_desc *desc, G_GNUC_UNUSED struct events *events, struct error *err)
{
    return offscreen_open(desc->width, desc->height, err);
}

static void close_image(void *offscreen)
{
    offscreen_close(offscreen);
}

static void begin_frame(void *device, const struct venue *venue, struct display_frame *frame)
{
    const struct offscreen *offscreen = device;
    frame->period_s = 1.0 / RATE_HZ;
    display_share_screen(venue, offscreen->target, frame);
}

/* With no swap to wait for, frames would otherwise pile up in the driver. */
static void end_frame(G_GNUC_UNUSED void *device, bool screen_drawn)
{
    if (screen_drawn)
        glFinish();
}

const struct display_kind display_offscreen = {"offscreen", open_image, close_image, begin_frame, end_frame, false};

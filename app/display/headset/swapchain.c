#include "display/headset/swapchain.h"

#include <glad/gl.h>
#include <glib.h>

#define XR_USE_GRAPHICS_API_OPENGL
#include <openxr/openxr_platform.h>

enum { MAX_FORMATS = 256, MAX_IMAGES = 32 };
static const XrDuration IMAGE_TIMEOUT_NS = 100000000;

/* Best first. A compositor takes every format but the sRGB ones as linear light, for which 8 bits are too few to keep
 * faint gas from banding. */
static const struct format {
    GLenum name;
    bool is_linear, has_alpha;
} COLOR_FORMATS[] = {{GL_SRGB8_ALPHA8, false, true},   {GL_SRGB8, false, false}, {GL_RGBA16F, true, true},
                     {GL_RGBA16, true, true},          {GL_RGB16F, true, false}, {GL_RGB10_A2, true, false},
                     {GL_R11F_G11F_B10F, true, false}, {GL_RGBA8, true, true},   {0}},
  DEPTH_FORMATS[] = {{.name = GL_DEPTH_COMPONENT32F}, {.name = GL_DEPTH_COMPONENT24}, {.name = GL_DEPTH24_STENCIL8},
                     {.name = GL_DEPTH32F_STENCIL8},  {.name = GL_DEPTH_COMPONENT16}, {0}};

struct swapchain {
    const struct binding *binding;
    XrSwapchain handle;
    XrExtent2Di size;
    enum swapchain_kind kind;
    struct format format;
    GLuint *framebuffers; /* one for each image */
    uint32_t image_count, current;
    bool is_acquired, is_writable;
};

static bool attach_images(struct swapchain *swapchain, struct error *err)
{
    XrSwapchainImageOpenGLKHR images[MAX_IMAGES];
    uint32_t count;
    for (int i = 0; i < MAX_IMAGES; i++)
        images[i] = (XrSwapchainImageOpenGLKHR){.type = XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR};
    if (!BINDING_CALL(swapchain->binding, err, xrEnumerateSwapchainImages, swapchain->handle, MAX_IMAGES, &count,
                      (XrSwapchainImageBaseHeader *)images))
        return false;
    swapchain->image_count = count;
    swapchain->framebuffers = g_new0(GLuint, count);
    glCreateFramebuffers((GLsizei)count, swapchain->framebuffers);
    for (uint32_t i = 0; i < count; i++) {
        glNamedFramebufferTexture(swapchain->framebuffers[i],
                                  swapchain->kind == SWAPCHAIN_DEPTH ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  images[i].image, 0);
        if (glCheckNamedFramebufferStatus(swapchain->framebuffers[i], GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
            return error_set(err, "OpenGL cannot draw into the headset's images");
    }
    return true;
}

static struct swapchain *try_format(const struct binding *binding, XrSession session, XrExtent2Di size,
                                    enum swapchain_kind kind, struct format format, struct error *err)
{
    XrSwapchainCreateInfo info = {
        .type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
        .usageFlags = kind == SWAPCHAIN_DEPTH
                          ? XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                          : XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
        .format = format.name,
        .sampleCount = 1,
        .width = (uint32_t)size.width,
        .height = (uint32_t)size.height,
        .faceCount = 1,
        .arraySize = 1,
        .mipCount = 1,
    };
    XrSwapchain handle;
    if (!BINDING_CALL(binding, err, xrCreateSwapchain, session, &info, &handle))
        return NULL;
    struct swapchain *swapchain = g_new(struct swapchain, 1);
    *swapchain = (struct swapchain){.binding = binding, .handle = handle, .size = size, .kind = kind, .format = format};
    if (attach_images(swapchain, err))
        return swapchain;
    swapchain_destroy(swapchain);
    return NULL;
}

struct swapchain *swapchain_create(const struct binding *binding, XrSession session, XrExtent2Di size,
                                   enum swapchain_kind kind, struct error *err)
{
    int64_t offered[MAX_FORMATS];
    uint32_t count;
    if (!BINDING_CALL(binding, err, xrEnumerateSwapchainFormats, session, MAX_FORMATS, &count, offered))
        return NULL;

    struct swapchain *swapchain = NULL;
    error_set(err, "the OpenXR runtime offers no usable colour format");
    for (const struct format *wanted = kind == SWAPCHAIN_DEPTH ? DEPTH_FORMATS : COLOR_FORMATS; wanted->name; wanted++)
        for (uint32_t i = 0; i < count && !swapchain; i++)
            if (offered[i] == wanted->name)
                swapchain = try_format(binding, session, size, kind, *wanted, err);
    return swapchain;
}

void swapchain_destroy(struct swapchain *swapchain)
{
    if (!swapchain)
        return;
    glDeleteFramebuffers((GLsizei)swapchain->image_count, swapchain->framebuffers);
    glFinish(); /* The specification wants all drawing into the images to be over. */
    xrDestroySwapchain(swapchain->handle);
    binding_restore(swapchain->binding);
    g_free(swapchain->framebuffers);
    g_free(swapchain);
}

bool swapchain_acquire(struct swapchain *swapchain, struct target *target, struct error *err)
{
    XrSwapchainImageAcquireInfo acquire = {.type = XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
    XrSwapchainImageWaitInfo wait = {.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, .timeout = IMAGE_TIMEOUT_NS};
    *target = (struct target){0};
    if (!swapchain->is_acquired && !BINDING_CALL(swapchain->binding, err, xrAcquireSwapchainImage, swapchain->handle,
                                                 &acquire, &swapchain->current))
        return false;
    swapchain->is_acquired = true;
    if (!swapchain->is_writable) {
        XrResult result = xrWaitSwapchainImage(swapchain->handle, &wait);
        if (!binding_check(swapchain->binding, result, "xrWaitSwapchainImage", err))
            return false;
        swapchain->is_writable = result != XR_TIMEOUT_EXPIRED;
    }
    if (swapchain->is_writable)
        *target = (struct target){.framebuffer = swapchain->framebuffers[swapchain->current],
                                  .width = swapchain->size.width,
                                  .height = swapchain->size.height,
                                  .is_linear = swapchain->format.is_linear};
    return true;
}

bool swapchain_release(struct swapchain *swapchain, struct error *err)
{
    XrSwapchainImageReleaseInfo info = {.type = XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    swapchain->is_acquired = swapchain->is_writable = false;
    return BINDING_CALL(swapchain->binding, err, xrReleaseSwapchainImage, swapchain->handle, &info);
}

XrSwapchainSubImage swapchain_image(const struct swapchain *swapchain)
{
    return (XrSwapchainSubImage){.swapchain = swapchain->handle, .imageRect.extent = swapchain->size};
}

bool swapchain_has_alpha(const struct swapchain *swapchain)
{
    return swapchain->format.has_alpha;
}

/* The images that one eye, its depth or the wrist panel is drawn into, in turn. */
#pragma once

#include "display/headset/binding.h"
#include "render/target.h"

struct swapchain;
enum swapchain_kind { SWAPCHAIN_COLOR, SWAPCHAIN_DEPTH };

/* Takes the best format that the runtime lists and also accepts. The binding must outlive the result. */
struct swapchain *swapchain_create(const struct binding *binding, XrSession session, XrExtent2Di size,
                                   enum swapchain_kind kind, struct error *err);
void swapchain_destroy(struct swapchain *swapchain); /* Accepts NULL. */

/* Gives the image to draw into, the same one until it is released. While the compositor is still reading that image,
 * the target's width is 0: ask again in the next frame. */
bool swapchain_acquire(struct swapchain *swapchain, struct target *target, struct error *err);
/* Hands the drawn image over. */
bool swapchain_release(struct swapchain *swapchain, struct error *err);
/* How a layer refers to the image that was last handed over. */
XrSwapchainSubImage swapchain_image(const struct swapchain *swapchain);
bool swapchain_has_alpha(const struct swapchain *swapchain);

/* A GL context and an image with no window system, through EGL. */
#pragma once

#include "base/error.h"
#include "render/target.h"

struct offscreen;

/* Prefers a GPU to a software rasteriser. On success the context is current and glad is loaded. */
struct offscreen *offscreen_open(int width, int height, struct error *err);
void offscreen_close(struct offscreen *offscreen); /* Accepts NULL. */

/* An RGBA8 image that keeps its contents between frames. */
struct target offscreen_target(const struct offscreen *offscreen);

/* A GL context and an RGBA8 image, which keeps its contents between frames, with no window system, through EGL. */
#pragma once

#include "base/error.h"

struct offscreen;

/* Prefers a GPU to a software rasteriser. On success the context is current and glad is loaded. */
struct offscreen *offscreen_open(int width, int height, struct error *err);
void offscreen_close(struct offscreen *offscreen); /* Accepts NULL. */

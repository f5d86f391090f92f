/* The overlay: everything that is drawn besides the data. docs/overlay.md says what it shows. */
#pragma once

#include "base/error.h"
#include "render/step.h"

struct overlay;
struct picture;

/* Draws into each eye's `overlay`, once the eyes have been cast. Creates picture->overlay when first called. */
enum step overlay_draw(struct picture *picture, struct error *err);
void overlay_destroy(struct overlay *overlay); /* Accepts NULL. */

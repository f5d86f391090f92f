/* The overlay: everything that is drawn besides the data. docs/overlay.md says what it shows. */
#pragma once

#include "base/error.h"
#include "render/step.h"
#include "render/target.h"

struct overlay;
struct picture;

/* Draws into each eye's `overlay`, once the eyes have been cast. Creates picture->overlay when first called. */
enum step overlay_draw(struct picture *picture, struct error *err);
/* In a headset, before the eyes are cast: lays the overlay out, and draws into each eye's `solids`. */
enum step overlay_draw_solids(struct picture *picture, struct error *err);
/* Fills the target with the wrist panel of a finished picture. */
bool overlay_draw_panel(const struct picture *picture, const struct target *target, double light, struct error *err);
void overlay_destroy(struct overlay *overlay); /* Accepts NULL. */

/* What a headset needs of a picture besides the output pass. */
#pragma once

#include "render/output.h"

/* Call these once output_eye has filled the eye's target. */

/* The part of the eye's picture that another view from the same place sees. */
bool visor_spectate(const struct picture *picture, const struct target *eye, const struct view *view,
                    const struct target *target, struct error *err);
/* Darkens the edge of the view, by `narrowing` from 0 to 1. With `opens_panel` it also makes the picture transparent
 * wherever nothing is in front of the wrist panel, for a sharper layer under it. */
bool visor_finish(const struct picture *picture, int eye, const struct target *target, double narrowing,
                  bool opens_panel, struct error *err);

/* For the compositor to reproject by. With no picture, everything is far away. */
bool visor_write_depth(const struct picture *picture, int eye, const struct target *target, struct error *err);

/* A catalogue's sources in the cube: a marker for each, shaped and coloured by its verdict, and labels. */
#pragma once

#include "render/overlay/layout.h"

struct ink marker_ink(enum verdict verdict);
/* `radius` is in the sheet's pixels. */
void marker_add(const struct sheet *sheet, enum verdict verdict, vec3 centre, double radius, double opacity);

/* Labels keep clear of what has been taken. */
void markers_draw(const struct layout *layout);

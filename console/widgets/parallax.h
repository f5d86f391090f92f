/* How far the picture reaches out of the screen and into it. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"

/* NULL unless the picture is in stereo. The caller frees it. */
char *parallax_text(const struct model *model, enum style *style);

/* Pointing into the picture with a mouse or from a console: the cursor, the crop box and the slice. */
#pragma once

#include "control/command.h"

/* For INPUT_POINT. */
void pointing_handle(struct stage *stage, const struct input_event *event);
bool command_point(struct call *call, struct error *err);

/* What a hand may do at the controls, which in an unattended exhibit is less than the operator may. */
#pragma once

#include "control/input/bindings.h"
#include "control/stage.h"

void input_handle(struct stage *stage, const struct input_event *event);

/* Runs the binding's command, and tells the operator if that fails. */
void input_press(struct stage *stage, const struct key_binding *binding, bool is_repeat);

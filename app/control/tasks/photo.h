/* `snapshot`: a screenshot that names its own file, for a hand that has no keyboard. */
#pragma once

#include "control/command.h"

bool command_snapshot(struct call *call, struct error *err);

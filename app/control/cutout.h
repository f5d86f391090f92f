/* The command `save-crop`. */
#pragma once

#include "control/command.h"

bool command_save_crop(struct call *call, struct error *err);

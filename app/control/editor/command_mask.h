/* The commands that edit and save the mask. */
#pragma once

#include "control/command.h"

bool command_paint(struct call *call, struct error *err);
bool command_erase(struct call *call, struct error *err);
bool command_grow(struct call *call, struct error *err);
bool command_merge(struct call *call, struct error *err);
bool command_delete(struct call *call, struct error *err);
bool command_mask_undo(struct call *call, struct error *err);
bool command_mask_redo(struct call *call, struct error *err);
bool command_mask_revert(struct call *call, struct error *err);
/* In mask_copy.c. */
bool command_save_mask(struct call *call, struct error *err);

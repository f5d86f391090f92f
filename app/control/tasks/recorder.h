/* The commands that save the state as a cue, and that find such cues again by name. */
#pragma once

#include "control/command.h"

bool command_record(struct call *call, struct error *err);
bool command_bookmark(struct call *call, struct error *err);
bool command_bookmarks(struct call *call, struct error *err);
bool command_recall(struct call *call, struct error *err);

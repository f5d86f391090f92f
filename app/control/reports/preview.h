/* The `preview` command: a thumbnail of what the audience sees. Nothing is drawn or held unless one is asked for. */
#pragma once

#include "control/command.h"

bool command_preview(struct call *call, struct error *err);
/* After each turn's frame: starts a copy that is due, and replies with those that have arrived. */
void preview_advance(struct stage *stage);
/* Refuses those that are left. */
void preview_abandon(struct stage *stage);

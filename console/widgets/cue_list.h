/* The show's cues, with the current and the standby one marked. Picking one is the first half of a jump. */
#pragma once

#include "console/model.h"
#include "console/widgets/list.h"

struct cue_list {
    struct list list;
    int picked; /* a cue's number, or 0 */
};

void cue_list_draw(struct cue_list *cues, struct area area, const struct model *model);
/* Up, Down and a click pick a cue; Enter or a second click jumps to it; Esc lets go of it. */
bool cue_list_handle(struct cue_list *cues, struct model *model, struct input input);

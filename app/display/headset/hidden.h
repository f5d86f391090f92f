/* The parts of an eye's picture that the lenses never show, which need no rays. */
#pragma once

#include "display/headset/binding.h"
#include "scene/view.h"

/* Start with zeroes, and zero it again when the runtime says that its mask has changed. */
struct hidden_area {
    double edges[4]; /* of the view for which `cells` was worked out */
    uint32_t cells[VIEW_GRID];
};

/* Sets view->hidden. Nothing is hidden where the runtime has no mask or fails to give it. */
void hidden_area_apply(struct hidden_area *area, const struct runtime *runtime, const struct binding *binding,
                       XrSession session, int eye, struct view *view);

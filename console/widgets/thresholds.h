/* The two thresholds as handles on the histogram. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"
#include "console/widgets/scale.h"

enum handle { HANDLE_LOWER, HANDLE_UPPER };

struct thresholds {
    enum handle held;
    struct area plot; /* where the histogram was last drawn; its columns are the scale's */
    bool dragging;
    /* Keys repeat faster than the renderer answers, so each press starts from where the last one aimed. */
    int aimed_column;
    double aimed_s;
};

const char *threshold_setting(enum handle handle);
/* In data units; NaN for none. */
double threshold_level(const struct model *model, enum handle handle);
/* With no threshold, the handle rests just outside the scale: at -1, or at `columns`. */
int threshold_column(const struct model *model, const struct scale *scale, enum handle handle);

bool thresholds_handle(struct thresholds *thresholds, struct model *model, struct input input);

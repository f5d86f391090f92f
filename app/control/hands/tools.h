/* What the trigger does, for each choice of hands.tool. A new tool is a choice there and a row in this table. */
#pragma once

#include "scene/cursor.h"

/* One pull of the trigger. */
struct stroke {
    struct scene *scene;
    const struct cube *cube;
    struct transform aim, last_aim;
    double memory; /* the tool's own, from one frame to the next */
    double tick;   /* set it for the hand to feel something, from 0 to 1 */
    vec3 *brush;   /* a tool that edits the mask puts its tip here, in voxels */
};

/* Any of the functions may be NULL. `drag` is called in the first frame too. */
struct tool {
    const char *hint;
    bool grabs, has_tip;
    void (*begin)(struct stroke *stroke);
    void (*drag)(struct stroke *stroke);
    void (*end)(struct stroke *stroke);
    void (*cancel)(struct stroke *stroke); /* the controller has gone, or been locked */
};

extern const struct tool tools[HAND_TOOL_COUNT];

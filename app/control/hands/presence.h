/* Whether somebody is wearing the headset. Without a sensor, one that lies quite still counts as taken off. */
#pragma once

#include "display/tracking.h"

/* Start with zeroes. */
struct presence {
    bool is_there;
    bool is_settling; /* they have put it on, but are not yet upright and at rest */
    bool has_rest, has_moved;
    struct transform rest; /* the head when it last counted as moved */
    double moved_s;
    vec3 settled_at;
    double settled_s;
};

enum presence_news { PRESENCE_AS_BEFORE, PRESENCE_ARRIVED, PRESENCE_SETTLED, PRESENCE_LEFT };

enum presence_news presence_update(struct presence *presence, const struct tracking *tracking, double now_s);

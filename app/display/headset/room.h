/* The room, in OpenXR's terms: LOCAL space, moved to where the head was when Vitrine last recentred it. */
#pragma once

#include "display/headset/runtime.h"
#include "display/tracking.h"

struct room {
    XrSession session;
    XrSpace local, head, space;
    bool wants_recentring;
    XrTime runtime_recentres_at; /* 0 unless the runtime has announced that */
};

/* Its spaces end with the session. */
bool room_create(struct room *room, XrSession session, struct error *err);
/* Recentres if that is due, then fills in the head. Call it before locating anything else for that time. */
bool room_update(struct room *room, XrTime time, struct tracking *tracking, struct error *err);

/* One frame of a running session: waiting for its turn, the eyes' poses and images, and handing it in. */
#pragma once

#include "display/display.h"
#include "display/headset/session.h"

/* What the end of a frame needs from its beginning. */
struct headset_frame {
    bool is_open;
    bool has_eyes, has_depths, has_redrawn_panel;
    XrTime display_time;
    XrView views[EYE_COUNT];
    XrPosef panel_pose;
    float panel_side_m; /* 0 unless the panel is to be shown */
};

/* Waits for the headset, then fills in the pace, the tracking and the eyes of `out`. If either call fails, the session
 * is over. */
bool headset_frame_begin(struct headset_frame *frame, struct session *session, struct display_frame *out,
                         struct error *err);
bool headset_frame_end(struct headset_frame *frame, const struct session *session, struct error *err);

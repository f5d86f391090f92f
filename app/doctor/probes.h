/* Each of these looks at one part of the machine, the way that the renderer would use it. */
#pragma once

#include "doctor/finding.h"

/* In probes_graphics.c. */
probe probe_window, probe_offscreen, probe_monitors, probe_headset;
/* In probes_system.c. */
probe probe_socket, probe_sound, probe_folders, probe_video, probe_cluster, probe_data;

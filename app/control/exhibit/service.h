/* Tells systemd that the renderer is up, and that it still presents frames. Outside a service it does nothing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Start with zeroes. */
struct service {
    bool is_ready;
    double period_s; /* 0 if there is no watchdog */
    double fed_s;
    uint64_t fed_frame;
};

/* Call it from the frame loop, so that a hung GPU starves the watchdog. */
void service_note_frame(struct service *service, uint64_t frame);
void service_note_stopping(void);

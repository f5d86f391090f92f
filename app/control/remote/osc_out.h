/* Reports the settings and the status as OSC over UDP, whenever they change. */
#pragma once

#include "control/stage.h"

struct osc_out;

/* Each of `addresses`, of which there may be none, is PORT, on loopback, or HOST:PORT. NULL on failure. */
struct osc_out *osc_out_open(const GPtrArray *addresses, struct error *err);
void osc_out_close(struct osc_out *out); /* Accepts NULL. */

void osc_out_publish(struct osc_out *out, const struct stage *stage);
/* Has one setting sent again, or with NULL everything. */
void osc_out_resend(struct osc_out *out, const char *setting_name);
void osc_out_send_error(struct osc_out *out, const char *message);

/* Whether the address is one that reports go to, and so not a command. */
bool osc_out_is_report(const char *path);

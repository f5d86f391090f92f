/* Commands that arrive as OSC over UDP. */
#pragma once

#include "control/remote/osc_out.h"

struct osc_in;

/* `address` is PORT, on loopback, or HOST:PORT. Answers and refusals go to `out`, which must outlive the result. */
struct osc_in *osc_in_open(const char *address, struct osc_out *out, struct error *err);
void osc_in_close(struct osc_in *in); /* Accepts NULL. */

/* Runs what has arrived, for a bounded time. Accepts NULL. */
void osc_in_receive(struct osc_in *in, struct stage *stage);

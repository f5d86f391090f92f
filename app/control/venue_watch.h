/* Takes up edits to the venue's files while the renderer runs. A faulty edit is reported, and changes nothing. */
#pragma once

#include "control/stage.h"

/* NULL if there is no venue, or nothing to edit. */
struct venue_watch *venue_watch_create(struct venue *venue);
void venue_watch_destroy(struct venue_watch *watch); /* Accepts NULL. */

/* `stage` is NULL on a rank that follows. */
void venue_watch_advance(struct venue_watch *watch, struct display *display, struct stage *stage); /* Accepts NULL. */
/* What is wrong with the files as they stand, or NULL. Accepts NULL. */
const char *venue_watch_fault(const struct venue_watch *watch);

/* Watches the running show's file, and keeps its latest sound edition ready for the next cue. */
#pragma once

#include "control/stage.h"
#include "show/edition.h"

struct edits {
    struct show *pending; /* NULL unless the file holds a sound edit */
    struct error fault;   /* empty unless it holds a faulty one */
    double checked_s;     /* when the last finished look at the file began */

    struct file_stamp stamp;
    struct edition *reading;
    double reading_s, next_check_s;
};

struct edits *edits_create(const struct file_stamp *stamp);
void edits_destroy(struct edits *edits); /* Accepts NULL. */
void edits_check_soon(struct edits *edits);
void edits_advance(struct edits *edits, struct stage *stage);

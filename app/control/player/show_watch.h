/* Watches the running show's file, and keeps its latest sound edition ready for the next cue. */
#pragma once

#include "control/stage.h"
#include "show/edition.h"

struct show_watch {
    struct show *pending; /* NULL unless the file holds a sound edit */
    struct error fault;   /* empty unless it holds a faulty one */
    double checked_s;     /* when the last finished look at the file began */

    struct file_stamp stamp;
    struct edition *reading;
    double reading_s, next_check_s;
};

struct show_watch *show_watch_create(const struct file_stamp *stamp);
void show_watch_destroy(struct show_watch *watch); /* Accepts NULL. */
void show_watch_check_soon(struct show_watch *watch);
void show_watch_advance(struct show_watch *watch, struct stage *stage);

/* Starts a renderer where a crash left it, or on the safe picture if it keeps crashing. */
#pragma once

#include "control/stage.h"

/* What the command line asks for. A state is resumed only by a renderer that is asked for the same. */
struct resume_desc {
    const char *source;
    const struct patch *settings;
    bool is_unattended;
};

/* Counts the crash, if there was one, before anything can crash again. What `desc` points to must outlive the result.
 */
struct resume *resume_open(const struct resume_desc *desc, const char *socket_path);
/* After a clean end, nothing is left to resume. */
void resume_close(struct resume *resume, bool is_clean);

/* Opens the first dataset. */
bool resume_start(struct resume *resume, struct stage *stage, struct error *err);
/* After that has failed with `err`: starts afresh, if it was the saved state that failed. */
bool resume_give_up(struct resume *resume, struct stage *stage, struct error *err);
/* Call it once in each turn of the frame loop. It never waits. */
void resume_save(struct resume *resume, struct stage *stage);

/* A question that stands between the operator and something hard to take back. Only y says yes. */
#pragma once

#include "console/terminal/area.h"

struct question {
    const char *title; /* NULL while nothing is being asked */
    const char *consequence;
    char **words; /* the command that yes sends; NULL to leave the console */
};

/* The texts must outlive the question. `words` is copied. */
void question_ask(struct question *question, const char *title, const char *consequence, char *const *words);
void question_clear(struct question *question);
/* In a box over the middle of `area`. */
void question_draw(const struct question *question, struct area area);

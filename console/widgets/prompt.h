/* The command line, with history and completion. */
#pragma once

#include "console/model.h"
#include "console/widgets/editor.h"

struct prompt {
    bool open;
    struct editor editor;
    GPtrArray *history; /* oldest first; while the prompt is open, the last is the line being written */
    unsigned recalled;  /* the place in it */
    bool listing_files; /* Tab was the last key */
    /* Where it asks for one word, and not for a command line. */
    char **command; /* the words before that one; else NULL */
    const char *question;
    char *last_answer;
};

void prompt_init(struct prompt *prompt);
void prompt_clear(struct prompt *prompt);

void prompt_open(struct prompt *prompt, const char *text);
/* Asks for the last word of a command, which is taken as typed, quotes and all. `question` must outlive the prompt. */
void prompt_ask(struct prompt *prompt, const char *question, char *const *command, const char *text);
/* Once a line is entered, closes the prompt and returns the line, which lasts until it is next opened. Else NULL. */
const char *prompt_handle(struct prompt *prompt, const json_t *tables, struct input input);

/* Draws the line, and what can come next in it over the bottom of `above`. Returns the cursor's x on the screen. */
int prompt_draw(const struct prompt *prompt, const json_t *tables, struct area line, struct area above);

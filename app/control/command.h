/* The command language. One table feeds the socket, the keys, the console's completion and the reference page. */
#pragma once

#include "control/stage.h"

struct call {
    struct stage *stage;
    uint64_t ticket;
    char *const *arguments; /* the words after the command's name, then NULL */
    int count;
    json_t *value;    /* the reply; NULL stands for null */
    bool is_deferred; /* something else will reply */
};

struct command {
    const char *name, *usage;
    const char *argument; /* what its first word is: none, setting, source or file */
    int least_words, most_words;
    bool (*run)(struct call *call, struct error *err);
    const char *help;
};

struct key_binding {
    const char *key, *command, *help;
};

/* Both end with a row of zeroes. */
extern const struct command commands[];
extern const struct key_binding key_bindings[];

/* Replies to the ticket, now or later. */
void command_run(struct stage *stage, uint64_t ticket, char *const *words);
void command_handle_input(struct stage *stage, const struct input_event *event);

/* The tables of settings, commands and keys. The caller owns the result. */
json_t *command_describe(void);

/* The handlers in command_settings.c. */
bool command_set(struct call *call, struct error *err);
bool command_get(struct call *call, struct error *err);
bool command_step(struct call *call, struct error *err);
bool command_reset(struct call *call, struct error *err);

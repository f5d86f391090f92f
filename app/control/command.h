/* The command language. One table feeds the socket, the keys, the console's completion and the reference page. */
#pragma once

#include "control/stage.h"

struct call {
    struct stage *stage;
    uint64_t ticket;
    char *const *arguments; /* the words after the command's name, then NULL */
    int count;
    bool is_remote;   /* it came by OSC */
    json_t *value;    /* the reply; NULL stands for null */
    bool is_deferred; /* something else will reply */
};

/* Who besides the operator may give a command. control/input/access.h narrows this by its words. */
enum command_flag {
    FOR_OPERATOR = 0,
    FOR_OSC = 1 << 0,      /* never one that writes a file or ends the program */
    FOR_VISITORS = 1 << 1, /* at the keys and buttons of an unattended exhibit */
    FOR_ALL = FOR_OSC | FOR_VISITORS,
    ONLY_REPORTS = 1 << 2, /* it leaves the picture alone, so it does not interrupt the attract loop */
};

struct command {
    const char *name, *usage;
    const char *argument; /* what its first word is: none, setting, source or file */
    int least_words, most_words;
    bool (*run)(struct call *call, struct error *err);
    const char *help;
    unsigned flags;
};

/* Ends with a row of zeroes. */
extern const struct command commands[];

/* On failure, err suggests the nearest name. */
const struct command *command_find(const char *name, struct error *err);
/* The command that a line's words give, if they are as many as it takes. */
const struct command *command_match(char *const *words, struct error *err);
/* For a caller that wants no reply. A slow command may still fail later. */
bool command_try(struct stage *stage, char *const *words, struct error *err);
bool command_try_remote(struct stage *stage, char *const *words, struct error *err);
/* Replies to the ticket, now or later. */
void command_run(struct stage *stage, uint64_t ticket, char *const *words);

/* Turns *state over, unless the call says which way, and makes that the reply. */
bool command_read_switch(struct call *call, bool *state, struct error *err);

/* The tables of settings, commands and keys. The caller owns the result. */
json_t *command_describe(const struct bindings *bindings);

/* The handlers in command_settings.c. */
bool command_set(struct call *call, struct error *err);
bool command_get(struct call *call, struct error *err);
bool command_step(struct call *call, struct error *err);
bool command_reset(struct call *call, struct error *err);

/* The handlers in command_show.c. */
bool command_go(struct call *call, struct error *err);
bool command_back(struct call *call, struct error *err);
bool command_cue(struct call *call, struct error *err);
bool command_pause(struct call *call, struct error *err);
bool command_rejoin(struct call *call, struct error *err);
bool command_blackout(struct call *call, struct error *err);
bool command_panic(struct call *call, struct error *err);
bool command_show(struct call *call, struct error *err);
bool command_end(struct call *call, struct error *err);
bool command_fullscreen(struct call *call, struct error *err);
bool command_unattended(struct call *call, struct error *err);

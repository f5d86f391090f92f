/* What the console knows of the renderer, kept current by its events. It never waits, and reconnects by itself. */
#pragma once

#include "console/connection.h"
#include "console/undo.h"

#include <glib.h>

enum { LOAD_SAMPLES = 120 };

enum tone { TONE_REPLY, TONE_NEWS, TONE_ERROR };

struct message {
    enum tone tone;
    char *text;
    double said_s;
    char time[sizeof "00:00:00"];
};

struct model {
    const char *socket_path;
    struct connection *connection; /* NULL while there is no renderer */
    struct error absence;          /* why not */
    double tried_s, heard_s;
    GQueue asked;     /* the words of each command that awaits its reply */
    unsigned replies; /* counts them */
    bool quit_accepted;

    /* As docs/protocol.md has them. Each is NULL until it arrives. */
    json_t *tables, *settings, *status, *histogram, *ramp, *datasets, *show, *reading, *card;
    json_t *shows;              /* those on the renderer's own list of datasets */
    unsigned show_revision;     /* counts the changes of `show` */
    char *folder;               /* that `datasets` lists; NULL for the renderer's own list */
    unsigned listings;          /* counts the changes of folder */
    double changed_s;           /* when the settings last changed */
    double loads[LOAD_SAMPLES]; /* at each recent status, the time to draw over the time allowed; 0 when idle */

    struct undo undo;
    int undos_wanted;   /* negative for redos; they wait until every earlier change is known */
    unsigned restoring; /* replies still to come before the last undo is complete */
    bool settings_lag;  /* a change has been accepted, and the next status is needed to know all that it did */

    unsigned unread;      /* news that has come since the messages were last on the screen */
    GPtrArray *messages;  /* oldest first */
    struct message flash; /* the latest message or answer, for a few seconds; its text may be NULL */
};

/* `socket_path` must outlive the model. */
void model_init(struct model *model, const char *socket_path);
void model_clear(struct model *model);

void model_update(struct model *model);
/* Connected, but silent for longer than a working renderer is. */
bool model_is_stalled(const struct model *model);
bool model_is_unattended(const struct model *model);

/* File names are made absolute. The answer appears as a message. */
void model_send(struct model *model, char *const *words);
#define MODEL_SEND(model, ...) model_send(model, (char **)(const char *[]){__VA_ARGS__, NULL})
void model_step(struct model *model, const char *setting, int count);
void model_undo(struct model *model, bool again);
/* Whether a command of that name has been sent and not yet answered. */
bool model_awaits(const struct model *model, const char *command);

/* In the form that `set` accepts, or "" if unknown. The caller frees it. */
char *model_setting(const struct model *model, const char *name);
/* The same for reading, with numbers shortened. */
char *model_setting_shown(const struct model *model, const char *name);

/* Keeps the message in the list, and flashes it. */
void model_say(struct model *model, enum tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Shows it for a few seconds only. */
void model_flash(struct model *model, enum tone tone, const char *text);
void model_clear_flash(struct model *model);
/* Says what a command has answered, where that is worth saying. */
void model_tell_answer(struct model *model, char **words, const json_t *value);

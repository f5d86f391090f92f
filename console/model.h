/* What the console knows of the renderer, kept current by its events. It never waits, and reconnects by itself. */
#pragma once

#include "console/connection.h"

#include <glib.h>

enum tone { TONE_REPLY, TONE_NEWS, TONE_ERROR };

struct message {
    enum tone tone;
    char *text;
    char time[sizeof "00:00:00"];
};

struct model {
    const char *socket_path;
    struct connection *connection; /* NULL while there is no renderer */
    struct error absence;          /* why not */
    double tried_s, heard_s;
    GQueue asked; /* the words of each command that awaits its reply */
    bool quit_accepted;

    /* As docs/protocol.md has them. Each is NULL until it arrives. */
    json_t *tables, *settings, *status, *histogram, *datasets;
    char *folder;      /* that `datasets` lists; NULL for the renderer's own list */
    unsigned listings; /* counts the changes of folder */

    GPtrArray *messages;  /* oldest first */
    struct message flash; /* the latest message or answer, for a few seconds; its text may be NULL */
    double flashed_s;
};

/* `socket_path` must outlive the model. */
void model_init(struct model *model, const char *socket_path);
void model_clear(struct model *model);

/* What to wait for between updates. The descriptor is negative while there is no renderer. */
struct pollfd model_poll(const struct model *model);
void model_update(struct model *model);
/* Connected, but silent for longer than a working renderer is. */
bool model_is_stalled(const struct model *model);

/* File names are made absolute. The answer appears as a message. */
void model_send(struct model *model, char *const *words);
#define MODEL_SEND(model, ...) model_send(model, (char **)(const char *[]){__VA_ARGS__, NULL})
void model_send_line(struct model *model, const char *line);
void model_step(struct model *model, const char *setting, int count);

/* In the form that `set` accepts, or "" if unknown. The caller frees it. */
char *model_setting(const struct model *model, const char *name);
/* The same for reading, with numbers shortened. */
char *model_setting_shown(const struct model *model, const char *name);

/* Keeps the message in the list, and flashes it. */
void model_say(struct model *model, enum tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void model_clear_flash(struct model *model);

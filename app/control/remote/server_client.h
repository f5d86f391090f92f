/* One connection to the server: cuts its bytes into requests, and queues the replies in order. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <jansson.h>
#include <stdint.h>

enum {
    CLIENT_MAX_LINE_BYTES = 16384,
    /* At either of these, the client's further requests wait in its socket. */
    CLIENT_MAX_PENDING = 1024,
    CLIENT_MAX_UNSENT_BYTES = 4 << 20,
    /* How long it may stay at the second without reading anything. */
    CLIENT_STALL_S = 10,
};

struct client {
    int fd;
    uint32_t id;
    bool subscribed;
    double heard_s, drained_s; /* when it last sent something, and last took something */

    GString *input;
    bool skipping;    /* the rest of an over-long line */
    bool input_ended; /* it may still be reading */

    /* Requests are numbered; those from `oldest` up to `next` hold a place here, NULL until answered. */
    char *replies[CLIENT_MAX_PENDING];
    uint32_t oldest, next;
    size_t held_bytes;

    GString *output;
    bool output_blocked;
    bool output_ended; /* what it sent before leaving still counts */
};

/* Takes over `fd`. */
struct client *client_create(int fd, uint32_t id);
void client_destroy(struct client *client);

/* What to poll for, and then what to do with the result. */
short client_wanted_events(const struct client *client);
void client_transfer(struct client *client, short events);

bool client_has_request(const struct client *client);
/* Takes the next line, which must be there. A faulty one is refused on the spot, and gives NULL. */
char **client_take_request(struct client *client, uint32_t *number);
/* Takes over the line, and sends every reply whose turn has now come. */
void client_answer(struct client *client, uint32_t number, char *reply);
/* Takes over `value`. */
void client_reply(struct client *client, uint32_t number, json_t *value);
void client_refuse(struct client *client, uint32_t number, const char *message);
/* Sends it ahead of any reply that is still waiting for its turn. */
void client_send_line(struct client *client, const char *line);

/* Whether any request is waiting to be taken, answered or sent. */
bool client_is_busy(const struct client *client);
bool client_is_finished(const struct client *client);
bool client_is_stalled(const struct client *client);
/* Drops what is unsent, and says why the connection is about to close. */
void client_dismiss(struct client *client, const char *reason);

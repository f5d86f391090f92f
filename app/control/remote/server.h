/* The control socket: turns lines into requests, and sends each client its replies in the order that it asked.
 * Nothing here blocks but server_wait, and all of it belongs to one thread. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

struct server;

/* A request that awaits its one reply. A ticket whose client has gone, and ticket 0, are answered into the void. */
struct request {
    uint64_t ticket;
    char **words; /* at least one, then NULL; the caller frees them with g_strfreev */
};

/* `path` NULL is the default socket. Fails if another renderer is listening there. */
struct server *server_open(const char *path, struct error *err);
/* Sends what it can of the replies still queued, and removes the socket. Accepts NULL. */
void server_close(struct server *server);
const char *server_path(const struct server *server);

/* Accepts, reads and writes what is ready, waiting up to `timeout_s` if there is no request yet. */
void server_wait(struct server *server, double timeout_s);
/* False once this round's requests are used up. A round is bounded, so that a flood cannot hold up a frame. */
bool server_next(struct server *server, struct request *request);

/* These take over `value`; NULL stands for null. */
void server_reply(struct server *server, uint64_t ticket, json_t *value);
void server_refuse(struct server *server, uint64_t ticket, const char *message);

/* From now on the ticket's client gets broadcasts. Call it before replying to the ticket. */
void server_subscribe(struct server *server, uint64_t ticket);
/* Sends {"event":name,"value":value} to every subscriber, and takes over `value`. */
void server_broadcast(struct server *server, const char *name, json_t *value);
bool server_has_subscribers(const struct server *server);

/* The same two for a value that is JSON text already. */
void server_reply_text(struct server *server, uint64_t ticket, const char *value);
void server_broadcast_text(struct server *server, const char *name, const char *value);

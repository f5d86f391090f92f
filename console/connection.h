/* The console's end of the socket: words go out, JSON lines come in. Only connection_await blocks. */
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <poll.h>

struct connection;

struct connection *connection_open(const char *path, struct error *err);
void connection_close(struct connection *connection); /* Accepts NULL. */

void connection_send(struct connection *connection, char *const *words);

/* What to wait for before calling connection_transfer. Accepts NULL, which waits for nothing. */
struct pollfd connection_poll(const struct connection *connection);
/* Sends and receives what it can. False once the renderer has gone; what it said before can still be taken. */
bool connection_transfer(struct connection *connection);
/* The next reply or event that has arrived, or NULL. The caller owns it. */
json_t *connection_take(struct connection *connection);
/* Waits for one. NULL if the renderer goes first. */
json_t *connection_await(struct connection *connection);

/* NULL if the reply says that all went well. */
const char *reply_error(const json_t *reply);
/* A string bare, anything else as JSON. The caller frees it. */
char *value_text(const json_t *value);
/* The object's string of that name, or "". */
const char *value_string(const json_t *object, const char *key);
/* The object's number of that name, or NaN. */
double value_number(const json_t *object, const char *key);
/* Likewise, or 0. */
int value_integer(const json_t *object, const char *key);
/* From the object's array of that name, or 0. */
int value_element(const json_t *object, const char *key, size_t index);
bool value_flag(const json_t *object, const char *key);

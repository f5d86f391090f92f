/* The file in which a renderer leaves its state for a successor. Each socket has its own. */
#pragma once

#include "base/error.h"

#include <jansson.h>

struct state_file;

/* Only while this process holds the socket, which makes it the file's one writer. */
struct state_file *state_file_open(const char *socket_path);
/* Waits for any write. */
void state_file_close(struct state_file *file, bool removes);

/* NULL if there is none, if it is too old to be worth resuming, or if it is unreadable, which is logged. */
json_t *state_file_read(const struct state_file *file);

/* Replaces the file atomically, on another thread. Not while it is busy. */
void state_file_write(struct state_file *file, const json_t *state);
bool state_file_is_busy(const struct state_file *file);
/* Waits for any write, and tells whether it worked. */
bool state_file_finish(struct state_file *file, struct error *err);

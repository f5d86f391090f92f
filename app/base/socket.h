/* Unix stream sockets that only this user can reach. Every descriptor returned is non-blocking. */
#pragma once

#include "base/error.h"

#include <glib.h>

/* In the user's runtime directory, or else in a per-user temporary folder. The caller frees it. */
char *socket_default_path(void);
/* Makes the folder that holds `path`, or checks that nobody else can enter the one that is there. */
bool socket_make_private_folder(const char *path, struct error *err);

/* Both return -1 on failure. Listening replaces a socket that nobody answers on, and nothing else. */
int socket_listen(const char *path, struct error *err);
int socket_connect(const char *path, struct error *err);

bool socket_peer_is_this_user(int fd);

enum socket_state { SOCKET_READY, SOCKET_BUSY, SOCKET_ENDED };
/* Appends a bounded amount of what has arrived. SOCKET_BUSY: there was nothing. */
enum socket_state socket_receive(int fd, GString *input);
/* Removes what it could send from the front of `output`. SOCKET_BUSY: some is left. */
enum socket_state socket_send(int fd, GString *output);

/* UDP sockets. Every descriptor returned is non-blocking. */
#pragma once

#include "base/error.h"

#include <sys/socket.h>

struct udp_address {
    struct sockaddr_storage socket;
    socklen_t size;
};

/* Reads PORT, HOST:PORT or [IPV6]:PORT. With no host it is 127.0.0.1. Looking up a name may take a while. */
bool udp_parse_address(const char *text, struct udp_address *address, struct error *err);

/* Both return -1 on failure. The first is bound to that address alone; the second is for sending to it. */
int udp_listen(const struct udp_address *address, struct error *err);
int udp_open(const struct udp_address *address, struct error *err);

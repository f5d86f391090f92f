#include "base/udp.h"

#include <errno.h>
#include <glib.h>
#include <netdb.h>
#include <unistd.h>

bool udp_parse_address(const char *text, struct udp_address *address, struct error *err)
{
    const char *colon = strrchr(text, ':'), *port = colon ? colon + 1 : text;
    g_autofree char *host = colon ? g_strndup(text, (size_t)(colon - text)) : g_strdup("127.0.0.1");
    g_strstrip(g_strdelimit(host, "[]", ' '));
    if (!*host || !g_ascii_string_to_unsigned(port, 10, 1, G_MAXUINT16, NULL, NULL))
        return error_set(err, "'%.200s' should be PORT or HOST:PORT, with a port from 1 to %d", text, G_MAXUINT16);
    struct addrinfo *found;
    int failure = getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_DGRAM}, &found);
    if (failure)
        return error_set(err, "%.200s: %s", host, gai_strerror(failure));
    /* Most OSC equipment speaks only IPv4, whichever comes first for a name such as localhost. */
    const struct addrinfo *chosen = found;
    while (chosen->ai_family != AF_INET && chosen->ai_next)
        chosen = chosen->ai_next;
    memcpy(&address->socket, chosen->ai_addr, chosen->ai_addrlen);
    address->size = chosen->ai_addrlen;
    freeaddrinfo(found);
    return true;
}

int udp_open(const struct udp_address *address, struct error *err)
{
    int fd = socket(address->socket.ss_family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        error_set(err, "cannot make a UDP socket: %s", g_strerror(errno));
    else
        setsockopt(fd, SOL_SOCKET, SO_BROADCAST, &(int){1}, sizeof(int));
    return fd;
}

int udp_listen(const struct udp_address *address, struct error *err)
{
    int fd = udp_open(address, err);
    if (fd < 0 || bind(fd, (const struct sockaddr *)&address->socket, address->size) == 0)
        return fd;
    error_set(err, "cannot listen there: %s", g_strerror(errno));
    close(fd);
    return -1;
}

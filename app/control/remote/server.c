#include "control/remote/server.h"

#include "base/clock.h"
#include "base/json_line.h"
#include "base/log.h"
#include "base/socket.h"
#include "control/remote/server_client.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_CLIENTS = 64,
    /* Fewer than MAX_CLIENTS, so that a newcomer is heard before a crowd behind it can push it out. */
    MAX_ACCEPTS_PER_POLL = 16,
    /* A round takes at least the first number of lines, and then goes on while its time lasts. */
    ROUND_MIN_LINES = 16,
    ROUND_MAX_LINES = 1024,
};
static const double round_budget_s = 0.003;

struct server {
    char *path;
    int fd;
    struct stat file; /* to tell our socket from a successor's */
    struct client *clients[MAX_CLIENTS];
    size_t count, turn;
    uint32_t last_id;
    int round_lines;
    double round_start_s;
};

struct server *server_open(const char *path, struct error *err)
{
    g_autofree char *chosen = path ? g_strdup(path) : socket_default_path();
    int fd = path || socket_make_private_folder(chosen, err) ? socket_listen(chosen, err) : -1;
    if (fd < 0)
        return NULL;
    struct server *server = g_new0(struct server, 1);
    server->fd = fd;
    lstat(chosen, &server->file);
    server->path = g_steal_pointer(&chosen);
    return server;
}

static void remove_client(struct server *server, size_t index)
{
    client_destroy(server->clients[index]);
    server->clients[index] = server->clients[--server->count];
}

void server_close(struct server *server)
{
    if (!server)
        return;
    struct stat file;
    if (lstat(server->path, &file) == 0 && file.st_dev == server->file.st_dev && file.st_ino == server->file.st_ino)
        unlink(server->path);
    close(server->fd);
    while (server->count)
        remove_client(server, 0);
    g_free(server->path);
    g_free(server);
}

const char *server_path(const struct server *server)
{
    return server->path;
}

/* Idle connections go first, then consoles, then clients that are owed a reply; among equals, the longest silent. */
static bool is_more_expendable(const struct client *a, const struct client *b)
{
    if (client_is_busy(a) != client_is_busy(b))
        return client_is_busy(b);
    if (a->subscribed != b->subscribed)
        return b->subscribed;
    return a->heard_s < b->heard_s;
}

static void make_room(struct server *server)
{
    size_t victim = 0;
    for (size_t i = 1; i < server->count; i++)
        if (is_more_expendable(server->clients[i], server->clients[victim]))
            victim = i;
    client_dismiss(server->clients[victim], "disconnected: there are too many connections, and this was the idlest");
    remove_client(server, victim);
}

static void admit(struct server *server, int fd)
{
    server->last_id = server->last_id % UINT32_MAX + 1;
    struct client *client = client_create(fd, server->last_id);
    if (!socket_peer_is_this_user(fd)) {
        client_dismiss(client, "refused: this renderer belongs to another user");
        client_destroy(client);
        return;
    }
    if (server->count == MAX_CLIENTS)
        make_room(server);
    server->clients[server->count++] = client;
}

static void accept_clients(struct server *server)
{
    for (int i = 0; i < MAX_ACCEPTS_PER_POLL; i++) {
        int fd = accept4(server->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (fd < 0) {
            if (errno == EMFILE && i == 0 && server->count)
                make_room(server);
            return;
        }
        admit(server, fd);
    }
}

static void drop_spent_clients(struct server *server)
{
    for (size_t i = server->count; i-- > 0;) {
        struct client *client = server->clients[i];
        bool stalled = client_is_stalled(client);
        if (stalled) {
            log_line("disconnected a stalled client, which had stopped reading its replies");
            client_dismiss(client, "disconnected: this client stalled, and stopped reading its replies");
        }
        if (stalled || client_is_finished(client))
            remove_client(server, i);
    }
}

/* False if the time ran out or a signal came. */
static bool transfer(struct server *server, double timeout_s)
{
    struct pollfd polls[MAX_CLIENTS + 1];
    size_t count = server->count;
    for (size_t i = 0; i < count; i++) {
        const struct client *client = server->clients[i];
        short events = client_wanted_events(client);
        /* A hang-up that is already known would be reported again at once, for ever. */
        polls[i] = (struct pollfd){.fd = events || !client->output_ended ? client->fd : -1, .events = events};
    }
    polls[count] = (struct pollfd){.fd = server->fd, .events = POLLIN};
    time_t whole_s = (time_t)timeout_s;
    struct timespec timeout = {.tv_sec = whole_s, .tv_nsec = (long)((timeout_s - (double)whole_s) * 1e9)};
    bool ready = ppoll(polls, count + 1, &timeout, NULL) > 0;
    for (size_t i = 0; i < count; i++)
        client_transfer(server->clients[i], polls[i].revents);
    drop_spent_clients(server);
    if (polls[count].revents)
        accept_clients(server);
    return ready;
}

/* Clients take turns, a line each, so that one that floods cannot starve the rest. */
static struct client *client_with_request(struct server *server)
{
    for (size_t i = 0; i < server->count; i++) {
        size_t index = (server->turn + i) % server->count;
        if (client_has_request(server->clients[index])) {
            server->turn = index;
            return server->clients[index];
        }
    }
    return NULL;
}

void server_wait(struct server *server, double timeout_s)
{
    double left_s = timeout_s > 0 && !client_with_request(server) ? MIN(timeout_s, 86400) : 0;
    double deadline_s = clock_now_s() + left_s;
    uint32_t known_id = server->last_id;
    while (transfer(server, left_s) && !client_with_request(server) && (left_s = deadline_s - clock_now_s()) > 0)
        continue;
    /* A newcomer's first line has usually arrived with it, and should not have to wait for another frame. */
    if (server->last_id != known_id)
        transfer(server, 0);
    server->round_lines = 0;
    server->round_start_s = clock_now_s();
}

static bool round_is_over(const struct server *server)
{
    return server->round_lines >= ROUND_MAX_LINES ||
           (server->round_lines >= ROUND_MIN_LINES && clock_now_s() - server->round_start_s > round_budget_s);
}

bool server_next(struct server *server, struct request *request)
{
    struct client *client;
    while (!round_is_over(server) && (client = client_with_request(server))) {
        server->turn++;
        server->round_lines++;
        uint32_t number;
        char **words = client_take_request(client, &number);
        if (words) {
            *request = (struct request){.ticket = (uint64_t)client->id << 32 | number, .words = words};
            return true;
        }
    }
    return false;
}

static struct client *ticket_holder(const struct server *server, uint64_t ticket)
{
    for (size_t i = 0; i < server->count; i++)
        if (server->clients[i]->id == ticket >> 32)
            return server->clients[i];
    return NULL;
}

void server_reply(struct server *server, uint64_t ticket, json_t *value)
{
    struct client *client = ticket_holder(server, ticket);
    if (client)
        client_reply(client, (uint32_t)ticket, value);
    else
        json_decref(value);
}

void server_reply_text(struct server *server, uint64_t ticket, const char *value)
{
    struct client *client = ticket_holder(server, ticket);
    if (client)
        client_answer(client, (uint32_t)ticket, g_strconcat("{\"ok\":true,\"value\":", value, "}", NULL));
}

void server_refuse(struct server *server, uint64_t ticket, const char *message)
{
    struct client *client = ticket_holder(server, ticket);
    if (client)
        client_refuse(client, (uint32_t)ticket, message);
}

void server_subscribe(struct server *server, uint64_t ticket)
{
    struct client *client = ticket_holder(server, ticket);
    if (client)
        client->subscribed = true;
}

bool server_has_subscribers(const struct server *server)
{
    for (size_t i = 0; i < server->count; i++)
        if (server->clients[i]->subscribed)
            return true;
    return false;
}

void server_broadcast_text(struct server *server, const char *name, const char *value)
{
    g_autofree char *line = g_strconcat("{\"event\":\"", name, "\",\"value\":", value, "}", NULL);
    for (size_t i = 0; i < server->count; i++)
        if (server->clients[i]->subscribed)
            client_send_line(server->clients[i], line);
}

void server_broadcast(struct server *server, const char *name, json_t *value)
{
    g_autofree char *text = server_has_subscribers(server) ? json_line(value) : NULL;
    if (text)
        server_broadcast_text(server, name, text);
    json_decref(value);
}

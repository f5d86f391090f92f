#include "control/remote/server_client.h"

#include "base/clock.h"
#include "base/json_line.h"
#include "base/socket.h"
#include "base/text.h"
#include "base/words.h"

#include <limits.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct client *client_create(int fd, uint32_t id)
{
    struct client *client = g_new0(struct client, 1);
    client->fd = fd;
    client->id = id;
    client->heard_s = client->drained_s = clock_now_s();
    client->input = g_string_new(NULL);
    client->output = g_string_new(NULL);
    return client;
}

void client_destroy(struct client *client)
{
    socket_send(client->fd, client->output);
    close(client->fd);
    for (size_t i = 0; i < CLIENT_MAX_PENDING; i++)
        g_free(client->replies[i]);
    g_string_free(client->input, true);
    g_string_free(client->output, true);
    g_free(client);
}

static const char *first_line_end(const GString *text)
{
    return memchr(text->str, '\n', text->len);
}

static bool has_line(const struct client *client)
{
    return first_line_end(client->input) || client->input->len > CLIENT_MAX_LINE_BYTES;
}

static void end_output(struct client *client)
{
    client->output_ended = true;
    g_string_truncate(client->output, 0);
}

static void flush(struct client *client)
{
    size_t before = client->output->len;
    enum socket_state state = socket_send(client->fd, client->output);
    client->output_blocked = state == SOCKET_BUSY;
    if (state == SOCKET_ENDED)
        end_output(client);
    if (client->output->len < before)
        client->drained_s = clock_now_s();
}

static void skip_rest_of_line(struct client *client)
{
    const char *end = first_line_end(client->input);
    client->skipping = !end;
    g_string_erase(client->input, 0, end ? end + 1 - client->input->str : -1);
}

static void receive(struct client *client)
{
    enum socket_state state = socket_receive(client->fd, client->input);
    if (state == SOCKET_READY)
        client->heard_s = clock_now_s();
    if (client->skipping)
        skip_rest_of_line(client);
    if (state != SOCKET_ENDED)
        return;
    client->input_ended = true;
    /* A last line needs no newline, unless its sender has gone: it may have died half-way through a number. */
    if (client->input->len && !client->output_ended)
        g_string_append_c(client->input, '\n');
}

short client_wanted_events(const struct client *client)
{
    return (short)((client->input_ended || has_line(client) ? 0 : POLLIN) | (client->output->len ? POLLOUT : 0));
}

void client_transfer(struct client *client, short events)
{
    if (events & (POLLHUP | POLLERR))
        end_output(client);
    if (events & POLLOUT)
        flush(client);
    if (events & client_wanted_events(client) & POLLIN)
        receive(client);
}

static size_t unsent_bytes(const struct client *client)
{
    return client->output->len + client->held_bytes;
}

bool client_has_request(const struct client *client)
{
    return client->next - client->oldest < CLIENT_MAX_PENDING && unsent_bytes(client) < CLIENT_MAX_UNSENT_BYTES &&
           has_line(client);
}

static bool check_line(const char *line, size_t length, struct error *err)
{
    if (length > CLIENT_MAX_LINE_BYTES)
        return error_set(err, "the line is too long: the limit is %d bytes", CLIENT_MAX_LINE_BYTES);
    if (memchr(line, 0, length))
        return error_set(err, "the line holds a NUL byte");
    return g_utf8_validate_len(line, length, NULL) || error_set(err, "the line is not valid UTF-8");
}

static char **parse_first_line(const GString *input, struct error *err)
{
    const char *end = first_line_end(input);
    size_t length = end ? (size_t)(end - input->str) : input->len;
    if (!check_line(input->str, length, err))
        return NULL;
    g_autofree char *line = g_strndup(input->str, length && input->str[length - 1] == '\r' ? length - 1 : length);
    g_auto(GStrv) words = words_split(line, err);
    if (words && !words[0]) {
        error_set(err, "the line is empty; `describe` lists the commands");
        return NULL;
    }
    return g_steal_pointer(&words);
}

char **client_take_request(struct client *client, uint32_t *number)
{
    struct error err;
    char **words = parse_first_line(client->input, &err);
    skip_rest_of_line(client);
    *number = client->next++;
    if (!words)
        client_refuse(client, *number, err.message);
    return words;
}

void client_send_line(struct client *client, const char *line)
{
    if (client->output_ended)
        return;
    g_string_append_c(g_string_append(client->output, line), '\n');
    if (!client->output_blocked)
        flush(client);
}

void client_answer(struct client *client, uint32_t number, char *reply)
{
    char **place = &client->replies[number % CLIENT_MAX_PENDING];
    if (number - client->oldest < client->next - client->oldest && !*place) {
        *place = g_steal_pointer(&reply);
        client->held_bytes += strlen(*place);
    }
    g_free(reply);
    while (*(place = &client->replies[client->oldest % CLIENT_MAX_PENDING])) {
        g_autofree char *line = g_steal_pointer(place);
        client->held_bytes -= strlen(line);
        client->oldest++;
        client_send_line(client, line);
    }
}

static void answer(struct client *client, uint32_t number, json_t *message)
{
    client_answer(client, number, json_line(message));
    json_decref(message);
}

static json_t *refusal(const char *message)
{
    return json_pack("{sbso}", "ok", false, "error", text_json(message));
}

void client_reply(struct client *client, uint32_t number, json_t *value)
{
    answer(client, number, json_pack("{sbso?}", "ok", true, "value", value));
}

void client_refuse(struct client *client, uint32_t number, const char *message)
{
    answer(client, number, refusal(message));
}

bool client_is_busy(const struct client *client)
{
    return has_line(client) || client->oldest != client->next || client->output->len;
}

bool client_is_finished(const struct client *client)
{
    if (!client->input_ended || has_line(client))
        return false;
    return client->output_ended || (!client->subscribed && !client_is_busy(client));
}

bool client_is_stalled(const struct client *client)
{
    /* Events cannot be held back as requests can, so there is a hard limit too. */
    size_t waiting = client->output->len;
    return waiting > 2 * CLIENT_MAX_UNSENT_BYTES ||
           (waiting >= CLIENT_MAX_UNSENT_BYTES && clock_now_s() - client->drained_s > CLIENT_STALL_S);
}

void client_dismiss(struct client *client, const char *reason)
{
    /* The first line may be half sent, so it stays. A larger buffer makes room in a socket that is full. */
    const char *end = first_line_end(client->output);
    g_string_truncate(client->output, end ? (size_t)(end + 1 - client->output->str) : 0);
    setsockopt(client->fd, SOL_SOCKET, SO_SNDBUF, &(int){INT_MAX / 2}, sizeof(int));
    json_auto_t *message = refusal(reason);
    g_autofree char *line = json_line(message);
    client_send_line(client, line);
}

#include "console/connection.h"

#include "base/json_line.h"
#include "base/socket.h"
#include "base/words.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINE_BYTES = 64 << 20 };

struct connection {
    int fd;
    GString *input, *output;
};

struct connection *connection_open(const char *path, struct error *err)
{
    int fd = socket_connect(path, err);
    if (fd < 0)
        return NULL;
    struct connection *connection = g_new(struct connection, 1);
    *connection = (struct connection){.fd = fd, .input = g_string_new(NULL), .output = g_string_new(NULL)};
    return connection;
}

void connection_close(struct connection *connection)
{
    if (!connection)
        return;
    socket_send(connection->fd, connection->output);
    close(connection->fd);
    g_string_free(connection->input, true);
    g_string_free(connection->output, true);
    g_free(connection);
}

void connection_send(struct connection *connection, char *const *words)
{
    g_autofree char *line = words_join(words);
    g_string_append_printf(connection->output, "%s\n", line);
}

struct pollfd connection_poll(const struct connection *connection)
{
    if (!connection)
        return (struct pollfd){.fd = -1};
    return (struct pollfd){.fd = connection->fd, .events = connection->output->len ? POLLIN | POLLOUT : POLLIN};
}

bool connection_transfer(struct connection *connection)
{
    /* A failed send is not yet the end: the renderer may have said why before it hung up. */
    if (socket_send(connection->fd, connection->output) == SOCKET_ENDED)
        g_string_truncate(connection->output, 0);
    return socket_receive(connection->fd, connection->input) != SOCKET_ENDED && connection->input->len < MAX_LINE_BYTES;
}

json_t *connection_take(struct connection *connection)
{
    GString *input = connection->input;
    const char *end = memchr(input->str, '\n', input->len);
    if (!end)
        return NULL;
    json_t *message = json_loadb(input->str, (size_t)(end - input->str), 0, NULL);
    g_string_erase(input, 0, end + 1 - input->str);
    return message ? message : json_object();
}

json_t *connection_await(struct connection *connection)
{
    json_t *message = connection_take(connection);
    for (bool alive = true; alive && !message; message = connection_take(connection)) {
        struct pollfd wanted = connection_poll(connection);
        poll(&wanted, 1, -1);
        alive = connection_transfer(connection);
    }
    return message;
}

const char *reply_error(const json_t *reply)
{
    if (json_is_true(json_object_get(reply, "ok")))
        return NULL;
    const char *error = value_string(reply, "error");
    return *error ? error : "the answer is not in the renderer's protocol";
}

char *value_text(const json_t *value)
{
    return json_is_string(value) ? g_strdup(json_string_value(value)) : json_line(value);
}

const char *value_string(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double value_number(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

int value_integer(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

int value_element(const json_t *object, const char *key, size_t index)
{
    return (int)json_integer_value(json_array_get(json_object_get(object, key), index));
}

bool value_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

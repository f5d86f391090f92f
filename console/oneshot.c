#include "console/oneshot.h"

#include "base/text.h"
#include "console/connection.h"
#include "console/tables.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>

static bool print_value(const json_t *value, struct error *err)
{
    g_autofree char *text = value_text(value);
    g_autofree char *printable = isatty(STDOUT_FILENO) ? text_printable(text) : NULL;
    if (puts(printable ? printable : text) < 0 || fflush(stdout) != 0)
        return error_set(err, "cannot print the reply: %s", g_strerror(errno));
    return true;
}

/* The reply's value, which the caller owns, or NULL. */
static json_t *ask(struct connection *connection, char *const *words, struct error *err)
{
    connection_send(connection, words);
    for (;;) {
        json_auto_t *message = connection_await(connection);
        if (json_object_get(message, "event")) {
            if (!print_value(message, err))
                return NULL;
            continue;
        }
        const char *failure = message ? reply_error(message) : "the renderer ended before it replied";
        if (failure) {
            error_set(err, "%s", failure);
            return NULL;
        }
        json_t *value = json_object_get(message, "value");
        return value ? json_incref(value) : json_null();
    }
}

static bool print_events(struct connection *connection, struct error *err)
{
    for (;;) {
        json_auto_t *event = connection_await(connection);
        if (!event || !print_value(event, err))
            return !event;
    }
}

static bool converse(struct connection *connection, char **words, struct error *err)
{
    if (words[1]) {
        json_auto_t *tables = ask(connection, (char *[]){"describe", NULL}, err);
        if (!tables)
            return false;
        tables_make_files_absolute(tables, words);
    }
    json_auto_t *value = ask(connection, words, err);
    if (!value)
        return false;
    return g_str_equal(words[0], "watch") ? print_events(connection, err) : print_value(value, err);
}

bool oneshot_run(const char *socket_path, char **command, struct error *err)
{
    struct connection *connection = connection_open(socket_path, err);
    g_auto(GStrv) words = g_strdupv(command);
    bool done = connection && converse(connection, words, err);
    connection_close(connection);
    return done;
}

#include "unit.h"

#include "base/socket.h"
#include "control/remote/server.h"

#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

/* A server with one client. It echoes each request's first word, but `slow` waits and `watch` subscribes. */
struct rig {
    char *folder, *path;
    struct server *server;
    int fd;
    uint64_t slow_ticket;
    struct error err;
};

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static int join(struct rig *rig)
{
    int fd = socket_connect(rig->path, &rig->err);
    assert_true(fd >= 0);
    return fd;
}

static int set_up(void **state)
{
    struct rig *rig = *state = g_new0(struct rig, 1);
    rig->folder = g_dir_make_tmp("vitrine-XXXXXX", NULL);
    rig->path = g_build_filename(rig->folder, "socket", NULL);
    rig->server = server_open(rig->path, &rig->err);
    rig->fd = join(rig);
    return 0;
}

static int tear_down(void **state)
{
    struct rig *rig = *state;
    close(rig->fd);
    server_close(rig->server);
    int left_behind = rmdir(rig->folder);
    g_free(rig->folder);
    g_free(rig->path);
    g_free(rig);
    return left_behind;
}

/* Runs one round, and returns how many requests it had. */
static int serve(struct rig *rig)
{
    int count = 0;
    server_wait(rig->server, 0);
    for (struct request request; server_next(rig->server, &request); count++) {
        if (g_str_equal(request.words[0], "watch"))
            server_subscribe(rig->server, request.ticket);
        if (g_str_equal(request.words[0], "slow"))
            rig->slow_ticket = request.ticket;
        else
            server_reply(rig->server, request.ticket, json_string(request.words[0]));
        g_strfreev(request.words);
    }
    return count;
}

static void say(int fd, const char *text)
{
    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
}

/* Everything that the client gets until the server has no more to say. */
static char *hear(struct rig *rig, int fd)
{
    GString *heard = g_string_new(NULL);
    for (int quiet_rounds = 0; quiet_rounds < 8; quiet_rounds++) {
        serve(rig);
        while (socket_receive(fd, heard) == SOCKET_READY)
            quiet_rounds = 0;
    }
    return g_string_free(heard, false);
}

/* `pattern` has * for anything. */
static void assert_hears(struct rig *rig, int fd, const char *pattern)
{
    g_autofree char *heard = hear(rig, fd);
    if (!g_pattern_match_simple(pattern, heard))
        fail_msg("heard %.500s", heard);
}

#define OK(word) "{\"ok\":true,\"value\":\"" word "\"}\n"
#define REFUSED(cause) "{\"ok\":false,\"error\":\"*" cause "*\"}\n"

static void a_slow_request_delays_later_replies_but_not_their_effect(void **state)
{
    struct rig *rig = *state;
    say(rig->fd, "first\nslow\n\nlast");
    shutdown(rig->fd, SHUT_WR);
    assert_int_equal(serve(rig) + serve(rig), 3);
    assert_hears(rig, rig->fd, OK("first"));
    server_reply(rig->server, rig->slow_ticket, NULL);
    server_refuse(rig->server, rig->slow_ticket, "a second answer");
    server_reply(rig->server, 0, json_string("for nobody"));
    assert_hears(rig, rig->fd, "{\"ok\":true,\"value\":null}\n" REFUSED("empty") OK("last"));
    assert_int_equal(read(rig->fd, &(char){0}, 1), 0);
}

static void each_faulty_line_gets_one_refusal(void **state)
{
    struct rig *rig = *state;
    static const char lines[] = "crlf\r\n\"open\nnul\0l\n\xff\xfe\n";
    assert_int_equal(write(rig->fd, lines, sizeof lines - 1), sizeof lines - 1);
    assert_hears(rig, rig->fd, OK("crlf") REFUSED("quote") REFUSED("NUL") REFUSED("UTF-8"));
    g_autofree char *endless = g_strnfill(100000, 'x');
    say(rig->fd, endless);
    assert_hears(rig, rig->fd, REFUSED("too long"));
    say(rig->fd, endless);
    say(rig->fd, "\nnext\n");
    assert_hears(rig, rig->fd, OK("next"));
}

static void whole_lines_from_a_client_that_left_count_and_a_cut_one_does_not(void **state)
{
    struct rig *rig = *state;
    int fd = join(rig);
    say(fd, "slow\ntwo\nset opacity 0.");
    close(fd);
    assert_int_equal(serve(rig) + serve(rig) + serve(rig), 2);
    server_reply(rig->server, rig->slow_ticket, json_string("too late"));
    assert_hears(rig, rig->fd, "");
}

static void a_flood_is_served_in_bounded_rounds_between_other_clients(void **state)
{
    struct rig *rig = *state;
    int other = join(rig);
    g_autoptr(GString) flood = g_string_new(NULL);
    for (int i = 0; i < 10000; i++)
        g_string_append(flood, "x\n");
    say(rig->fd, flood->str);
    say(other, "slow\n");
    assert_in_range(serve(rig), 2, 1024);
    assert_true(rig->slow_ticket);
    g_autofree char *heard = hear(rig, rig->fd);
    assert_int_equal(strlen(heard), 10000 * strlen(OK("x")));
    close(other);
}

static void only_subscribers_get_events_and_a_stalled_one_is_told_why_it_goes(void **state)
{
    struct rig *rig = *state;
    int watcher = join(rig);
    say(watcher, "watch\n");
    assert_hears(rig, watcher, OK("watch"));
    server_broadcast(rig->server, "level", json_real(0.1));
    assert_hears(rig, watcher, "{\"event\":\"level\",\"value\":0.1}\n");
    g_autofree char *bulk = g_strnfill(10000, 'x');
    for (int i = 0; i < 1000; i++) {
        server_broadcast(rig->server, "bulk", json_string(bulk));
        serve(rig);
    }
    assert_hears(rig, watcher, "*x\"}\n" REFUSED("stalled"));
    assert_hears(rig, rig->fd, "");
    close(watcher);
}

static void idle_connections_make_way_for_consoles_and_newcomers(void **state)
{
    struct rig *rig = *state;
    say(rig->fd, "watch\n");
    assert_hears(rig, rig->fd, OK("watch"));
    int crowd[200];
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++) {
        crowd[i] = join(rig);
        serve(rig);
    }
    assert_hears(rig, crowd[0], REFUSED("too many"));
    say(crowd[199], "newest\n");
    assert_hears(rig, crowd[199], OK("newest"));
    say(rig->fd, "console\n");
    assert_hears(rig, rig->fd, OK("console"));
    for (size_t i = 0; i < G_N_ELEMENTS(crowd); i++)
        close(crowd[i]);
}

static void assert_cannot_open(struct rig *rig, const char *path, const char *cause)
{
    assert_null(server_open(path, &rig->err));
    assert_non_null(strstr(rig->err.message, cause));
}

static void only_a_dead_socket_is_replaced(void **state)
{
    struct rig *rig = *state;
    assert_cannot_open(rig, rig->path, "already running");
    server_close(rig->server);

    assert_true(g_file_set_contents(rig->path, "precious", -1, NULL));
    assert_cannot_open(rig, rig->path, "not a socket");
    assert_int_equal(unlink(rig->path), 0);

    close(socket_listen(rig->path, &rig->err));
    rig->server = server_open(rig->path, &rig->err);
    assert_non_null(rig->server);

    g_autofree char *too_long = g_strdup_printf("%s/%0120d", rig->folder, 0);
    assert_cannot_open(rig, too_long, "too long");
}

static mode_t permissions(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & ACCESSPERMS;
}

static void the_default_socket_is_private_whatever_the_umask(void **state)
{
    struct rig *rig = *state;
    g_setenv("XDG_RUNTIME_DIR", rig->folder, true);
    g_autofree char *folder = g_build_filename(rig->folder, "vitrine", NULL);
    assert_int_equal(symlink(rig->folder, folder), 0);
    assert_cannot_open(rig, NULL, "not a folder of this user's");
    unlink(folder);

    mode_t usual = umask(0);
    mkdir(folder, ACCESSPERMS);
    struct server *server = server_open(NULL, &rig->err);
    umask(usual);
    assert_int_equal(permissions(folder), 0700);
    assert_int_equal(permissions(server_path(server)), 0600);
    server_close(server);
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_slow_request_delays_later_replies_but_not_their_effect),
        RIG_TEST(each_faulty_line_gets_one_refusal),
        RIG_TEST(whole_lines_from_a_client_that_left_count_and_a_cut_one_does_not),
        RIG_TEST(a_flood_is_served_in_bounded_rounds_between_other_clients),
        RIG_TEST(only_subscribers_get_events_and_a_stalled_one_is_told_why_it_goes),
        RIG_TEST(idle_connections_make_way_for_consoles_and_newcomers),
        RIG_TEST(only_a_dead_socket_is_replaced),
        RIG_TEST(the_default_socket_is_private_whatever_the_umask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

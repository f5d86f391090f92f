/* vitrine start: the renderer in the background, and the console in this terminal. */
#include "base/clock.h"
#include "base/installed.h"
#include "base/text.h"
#include "cli/start_still.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ANSWER_WITHIN_S = 10, WATCH_LOAD_AFTER_S = 3, ENDING_WITHIN_S = 5, NAP_US = 50000, LAST_LINES = 20 };

struct start {
    const struct options *options;
    char *console; /* the program */
    char *log_path;
    pid_t renderer; /* 0 unless it was started here and has not been seen to end */
    int renderer_status;
};

static volatile sig_atomic_t interruptions;

static void note_interruption(int number G_GNUC_UNUSED)
{
    interruptions++;
}

/* While the console runs, these are for it to act on. */
static void note_interruptions(void)
{
    signal(SIGINT, note_interruption);
    signal(SIGTERM, note_interruption);
    signal(SIGHUP, note_interruption);
}

static bool is_on_terminal(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static char **console_arguments(const struct start *start, const char *const *words)
{
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add(arguments, start->console);
    if (start->options->socket_path)
        g_strv_builder_add_many(arguments, "--socket", start->options->socket_path, NULL);
    g_strv_builder_addv(arguments, (const char **)words);
    return g_strv_builder_end(arguments);
}

/* With no words it is the whole console. With some, it prints only why they failed. */
static bool run_console(const struct start *start, const char *const *words)
{
    g_auto(GStrv) arguments = console_arguments(start, words);
    int status;
    return g_spawn_sync(NULL, arguments, NULL, *words ? G_SPAWN_STDOUT_TO_DEV_NULL : G_SPAWN_CHILD_INHERITS_STDIN, NULL,
                        NULL, NULL, NULL, &status, NULL) &&
           status == 0;
}

static void limit_time(void *unused G_GNUC_UNUSED)
{
    alarm(ANSWER_WITHIN_S);
}

enum renderer_state { RENDERER_ABSENT, RENDERER_SILENT, RENDERER_LOADING, RENDERER_SHOWING };

static enum renderer_state ask_renderer(const struct start *start)
{
    g_auto(GStrv) arguments = console_arguments(start, (const char *[]){"status", NULL});
    g_autofree char *reply = NULL;
    int status = -1;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_STDERR_TO_DEV_NULL, limit_time, NULL, &reply, NULL, &status,
                      NULL) ||
        status != 0)
        return WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? RENDERER_SILENT : RENDERER_ABSENT;
    json_auto_t *value = json_loads(reply, 0, NULL);
    return json_is_string(json_object_get(value, "source")) ? RENDERER_SHOWING : RENDERER_LOADING;
}

static void say_still_running(const struct start *start)
{
    g_auto(GStrv) arguments = console_arguments(start, (const char *[]){NULL});
    g_autofree char *command = text_shell_line(arguments);
    fprintf(stderr, "The renderer is still running.\n  Steer it again: %s\n  End it:         %s quit\n", command,
            command);
    const char *own_log = start->options->exhibit.log_path;
    if (start->log_path)
        fprintf(stderr, "  Its log:        %s\n", own_log ? own_log : start->log_path);
}

static bool pass_on_options(const struct start *start)
{
    const struct options *options = start->options;
    bool ok = !options->source || run_console(start, (const char *[]){"open", options->source, NULL});
    for (guint i = 0; ok && i < options->assignments->len; i++) {
        g_auto(GStrv) parts = g_strsplit(options->assignments->pdata[i], "=", 2);
        ok = run_console(start, (const char *[]){"set", parts[0], parts[1], NULL});
    }
    return ok && (!options->exhibit.is_unattended || run_console(start, (const char *[]){"unattended", "on", NULL}));
}

static bool join_renderer(const struct start *start, struct error *err)
{
    fputs("A renderer is already running, so that one is used, with its own display, size and controls.\n", stderr);
    if (!pass_on_options(start))
        return error_set(err, "the running renderer refused that");
    note_interruptions();
    if (is_on_terminal())
        run_console(start, (const char *[]){NULL});
    if (ask_renderer(start) != RENDERER_ABSENT)
        say_still_running(start);
    return true;
}

static bool renderer_lives(struct start *start)
{
    if (start->renderer && waitpid(start->renderer, &start->renderer_status, WNOHANG) != 0)
        start->renderer = 0;
    return start->renderer;
}

static void pass_on_last_lines(const char *path)
{
    g_autofree char *text = NULL;
    if (!path || !g_file_get_contents(path, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    guint count = g_strv_length(lines);
    for (guint i = count - MIN(count, LAST_LINES); i < count; i++) {
        g_autofree char *line = text_printable(lines[i]);
        fprintf(stderr, "%s\n", line);
    }
}

static bool finish_with_renderer(const struct start *start, struct error *err)
{
    int status = start->renderer_status;
    if (status) {
        pass_on_last_lines(start->log_path);
        pass_on_last_lines(start->options->exhibit.log_path);
    }
    g_autofree char *older = g_strconcat(start->log_path, ".1", NULL);
    unlink(start->log_path);
    unlink(older);
    if (WIFSIGNALED(status))
        return error_set(err, "the renderer ended: %s", g_strsignal(WTERMSIG(status)));
    return !status || error_set(err, "the renderer ended with status %d", WEXITSTATUS(status));
}

/* A bad file fails at once, and is best reported here. A long load is best watched in the console. */
static bool await_picture(struct start *start)
{
    int passed_on = 0;
    for (double since_s = NAN; renderer_lives(start); g_usleep(NAP_US)) {
        /* The renderer ends cleanly on the first, and at once on a second. */
        for (; passed_on < interruptions; passed_on++)
            kill(start->renderer, SIGTERM);
        if (passed_on)
            continue;
        enum renderer_state state = ask_renderer(start);
        since_s = state == RENDERER_ABSENT ? NAN : fmin(since_s, clock_now_s());
        if (state == RENDERER_SHOWING || clock_now_s() - since_s > WATCH_LOAD_AFTER_S)
            break;
    }
    return start->renderer;
}

static bool steer(struct start *start, struct error *err)
{
    note_interruptions();
    if (!await_picture(start))
        return finish_with_renderer(start, err) && (!interruptions || error_set(err, "interrupted"));
    run_console(start, (const char *[]){NULL});
    /* After a quit it may take a moment to go. */
    double until_s = clock_now_s() + ENDING_WITHIN_S;
    while (renderer_lives(start) && ask_renderer(start) == RENDERER_ABSENT && clock_now_s() < until_s)
        g_usleep(NAP_US);
    if (!renderer_lives(start))
        return finish_with_renderer(start, err);
    say_still_running(start);
    return true;
}

/* In a session of its own, the picture outlives this terminal. */
static bool become_renderer(const struct start *start, int log, struct error *err)
{
    setsid();
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    close(nothing);
    struct options options = *start->options;
    options.exhibit.log_path = options.exhibit.log_path ? options.exhibit.log_path : start->log_path;
    return live_run(&options, err);
}

static bool start_renderer(struct start *start, struct error *err)
{
    start->log_path = g_build_filename(g_get_tmp_dir(), "vitrine-XXXXXX.log", NULL);
    int log = g_mkstemp_full(start->log_path, O_WRONLY | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return error_set(err, "cannot write the log %s: %s", start->log_path, g_strerror(errno));
    start->renderer = fork();
    bool ok = start->renderer < 0    ? error_set(err, "cannot start the renderer: %s", g_strerror(errno))
              : start->renderer == 0 ? become_renderer(start, log, err)
                                     : steer(start, err);
    close(log);
    return ok;
}

bool start_run(const struct options *options, struct error *err)
{
    g_autofree char *console = installed_path("vitrine-console");
    if (access(console, X_OK) != 0)
        return error_set(err, "cannot run %s: %s", console, g_strerror(errno));
    struct start start = {.options = options, .console = console};
    bool can_show = display_has_desktop() || options->display;
    enum renderer_state state = can_show || is_on_terminal() ? ask_renderer(&start) : RENDERER_ABSENT;
    if (state == RENDERER_SILENT)
        return error_set(err, "a renderer is running but does not answer; end it, or choose another --socket");
    if (state != RENDERER_ABSENT)
        return join_renderer(&start, err);
    if (!can_show)
        return start_still(options, err);
    bool ok = is_on_terminal() ? start_renderer(&start, err) : live_run(options, err);
    g_free(start.log_path);
    return ok;
}

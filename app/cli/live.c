/* vitrine [SOURCE]: the frame loop. */
#include "cli/options.h"
#include "control/command.h"
#include "control/tasks.h"

#include <signal.h>

static volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

static void handle_signals(void)
{
    /* A second signal ends the program the default way, should the first find it stuck. */
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* The show outlives the terminal that started it. */
    signal(SIGHUP, SIG_IGN);
}

static bool run_loop(struct stage *stage, struct display *display, struct error *err)
{
    for (double wait_s = 0; !stage->is_quitting && !stop_signal;) {
        server_wait(stage->server, wait_s);
        for (struct request request; server_next(stage->server, &request); g_strfreev(request.words))
            command_run(stage, request.ticket, request.words);
        for (struct input_event event; display_poll(display, &event);)
            command_handle_input(stage, &event);
        /* Replies go out before a frame that may be slow. */
        server_wait(stage->server, 0);
        if (!stage_run_frame(stage, &wait_s, err))
            return false;
    }
    return true;
}

static void add_usual_folders(GPtrArray *folders, const char *source)
{
    g_ptr_array_add(folders, g_build_filename(g_get_user_data_dir(), "vitrine", "datasets", NULL));
    if (g_path_is_absolute(source))
        g_ptr_array_add(folders, g_path_get_dirname(source));
    g_ptr_array_add(folders, g_get_current_dir());
}

static bool run_on_display(const struct options *options, const char *source, struct server *server, struct error *err)
{
    struct display *display =
        display_open(&(struct display_desc){options->display, options->size[0], options->size[1]}, err);
    if (!display)
        return false;
    struct renderer *renderer = renderer_create();
    struct presenter *presenter = presenter_create(renderer, display);
    struct stage *stage = stage_create(server, presenter, options->dataset_folders);
    patch_apply(&options->settings, &stage->scene);
    bool ok = tasks_open(stage, 0, source, &options->settings, err) && run_loop(stage, display, err);
    stage_destroy(stage);
    presenter_destroy(presenter);
    renderer_destroy(renderer);
    display_close(display);
    return ok;
}

bool live_run(const struct options *options, struct error *err)
{
    /* A mistyped name is caught before any window opens. */
    struct options checked = *options;
    g_autofree char *source = show_resolve_source(options->source ? options->source : "galaxy");
    checked.source = source;
    struct scene scene;
    if (!options_scene(&checked, &scene, err))
        return false;
    handle_signals();
    add_usual_folders(options->dataset_folders, source);
    struct server *server = server_open(options->socket_path, err);
    bool ok = server && run_on_display(options, source, server, err);
    server_close(server);
    return ok;
}

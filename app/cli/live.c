/* vitrine [SOURCE]: the frame loop. */
#include "base/log.h"
#include "cli/options.h"
#include "control/ensemble/ensemble.h"
#include "control/exhibit/resume.h"
#include "control/exhibit/service.h"
#include "control/exhibit/unattended.h"
#include "control/input/bindings_file.h"
#include "control/input/input.h"
#include "control/remote/osc_in.h"
#include "display/spare.h"

#include <signal.h>

/* What the frame loop has around its stage. */
struct live {
    struct cluster cluster;
    struct bindings *bindings;
    struct server *server;
    struct osc_out *osc_out;
    struct osc_in *osc_in; /* NULL unless it was asked for */
    struct resume *resume;
    struct service service;
    bool has_lost_context;
};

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

static void take_input(struct live *live, struct stage *stage, double wait_s)
{
    server_wait(stage->server, wait_s);
    for (struct request request; server_next(stage->server, &request); g_strfreev(request.words)) {
        unattended_note_command(stage, request.words);
        command_run(stage, request.ticket, request.words);
    }
    osc_in_receive(live->osc_in, stage);
    display_gather_input(stage->presenter->display);
    for (struct input_event event; display_poll(stage->presenter->display, &event);)
        input_handle(stage, &event);
    /* Replies go out before a frame that may be slow. */
    server_wait(stage->server, 0);
}

static bool run_loop(struct live *live, struct stage *stage, struct error *err)
{
    for (double wait_s = 0; !stage->is_quitting && !stop_signal;) {
        take_input(live, stage, wait_s);
        unattended_advance(stage);
        bool ok = stage_run_frame(stage, &wait_s, err);
        live->has_lost_context = !display_check_context(err);
        if (live->has_lost_context || (!ok && !resume_give_up(live->resume, stage, err)))
            return false;
        resume_save(live->resume, stage);
        osc_out_publish(live->osc_out, stage);
        service_note_frame(&live->service, stage->presenter->frame);
        log_tend();
    }
    service_note_stopping();
    return true;
}

static void add_usual_folders(GPtrArray *folders, const char *source)
{
    g_ptr_array_add(folders, dataset_own_folder());
    if (g_path_is_absolute(source))
        g_ptr_array_add(folders, g_path_get_dirname(source));
    g_ptr_array_add(folders, g_get_current_dir());
}

static bool run_stage(const struct options *options, const char *source, struct live *live, struct presenter *presenter,
                      struct error *err)
{
    struct stage *stage = stage_create(live->server, presenter, options->dataset_folders);
    struct unattended unattended = {.idle_s = options->exhibit.idle_s};
    stage->bindings = live->bindings;
    stage->unattended = &unattended;
    live->resume = resume_open(&(struct resume_desc){source, &options->settings, options->exhibit.is_unattended},
                               server_path(live->server));
    bool ok = resume_start(live->resume, stage, err) && run_loop(live, stage, err);
    resume_close(live->resume, !live->has_lost_context);
    stage_destroy(stage);
    return ok;
}

static bool run_on_display(const struct options *options, const char *source, struct live *live, struct error *err)
{
    struct scene asked = scene_default();
    patch_apply(&options->settings, &asked);
    struct display *display = display_open(&(struct display_desc){options->display, options->size[0], options->size[1],
                                                                  options->exhibit.is_full_screen, options->venue,
                                                                  channels_need_quad_buffer(options->venue, &asked)},
                                           err);
    if (!display)
        return false;
    struct spare_context spare = spare_open();
    struct renderer *renderer = renderer_create(spare);
    struct presenter *presenter = presenter_create(renderer, display);
    struct ensemble *ensemble = ensemble_create(&live->cluster, presenter);
    bool ok =
        live->cluster.rank == 0 ? run_stage(options, source, live, presenter, err) : ensemble_follow(ensemble, err);
    ensemble_destroy(ensemble);
    presenter_destroy(presenter);
    renderer_destroy(renderer);
    spare_close(spare);
    display_close(display);
    return ok;
}

static bool open_controls(const struct options *options, struct live *live, struct error *err)
{
    const struct exhibit_options *exhibit = &options->exhibit;
    live->bindings = bindings_load(exhibit->controls_path, err);
    live->server = live->bindings ? server_open(options->socket_path, err) : NULL;
    live->osc_out = live->server ? osc_out_open(exhibit->osc_out_addresses, err) : NULL;
    if (!live->osc_out || !exhibit->osc_address)
        return live->osc_out;
    live->osc_in = osc_in_open(exhibit->osc_address, live->osc_out, err);
    return live->osc_in;
}

static void close_controls(struct live *live)
{
    osc_in_close(live->osc_in);
    osc_out_close(live->osc_out);
    server_close(live->server);
    bindings_destroy(live->bindings);
}

/* Narrows the venue to this rank's share of its outputs, unless --only has done so. */
static bool share_venue(const struct cluster *cluster, struct venue **venue, struct error *err)
{
    if (cluster->size == 1 || !*venue || (*venue)->only)
        return true;
    int count = (*venue)->output_count, first = cluster->rank * count / cluster->size;
    g_autoptr(GString) only = g_string_new((*venue)->outputs[first].name);
    for (int i = first + 1; i < (cluster->rank + 1) * count / cluster->size; i++)
        g_string_append_printf(only, ",%s", (*venue)->outputs[i].name);
    struct venue *whole = *venue;
    *venue = venue_read(whole->source, only->str, err);
    venue_unref(whole);
    return *venue != NULL;
}

static bool run_rank(struct options *options, struct live *live, struct error *err)
{
    bool leads = live->cluster.rank == 0;
    if (!log_bound(leads ? options->exhibit.log_path : NULL, err))
        return false;
    /* A mistyped name is caught before any window opens. */
    g_autofree char *source = show_resolve_source(options->source ? options->source : "galaxy");
    options->source = source;
    struct scene scene;
    bool is_sound = options_scene(options, &scene, err) && dataset_check_all_fetched(&scene, err) &&
                    share_venue(&live->cluster, &options->venue, err);
    handle_signals();
    add_usual_folders(options->dataset_folders, source);
    bool ok = is_sound && (!leads || open_controls(options, live, err)) && run_on_display(options, source, live, err);
    close_controls(live);
    log_finish();
    return ok;
}

bool live_run(const struct options *given, struct error *err)
{
    struct live live = {0};
    if (!cluster_join(&live.cluster, err))
        return false;
    struct options options = *given;
    venue_ref(options.venue);
    bool ok = run_rank(&options, &live, err);
    venue_unref(options.venue);
    if (!ok)
        cluster_abort(&live.cluster, err);
    cluster_leave(&live.cluster);
    return ok;
}

#include "film/film.h"

#include "base/file.h"
#include "display/display.h"
#include "film/meter.h"
#include "film/studio.h"
#include "film/video.h"

enum { REPORT_POLL_US = 5000 };

struct film {
    struct film_desc desc;
    struct ledger ledger;
    struct frames frames;
    bool *is_done; /* for each frame; only the leader keeps it up to date */

    /* The leader's. */
    struct video *video; /* NULL for numbered frames */
    int leading_done;    /* frames from the first that are all on disk */
    struct meter meter;
};

bool film_is_named_by(const char *output)
{
    return frames_are_named_by(output) || video_is_named_by(output);
}

static bool is_leader(const struct film *film)
{
    return film->desc.cluster->rank == 0;
}

static void name_frames(struct film *film)
{
    const char *output = film->desc.output;
    g_autofree char *name = g_path_get_basename(film->desc.reel.show->source);
    if (file_has_extension(name, ".cfg"))
        name[strlen(name) - strlen(".cfg")] = '\0';
    g_autofree char *beside = g_strconcat(output, ".frames/", NULL);
    frames_name(&film->frames, video_is_named_by(output) ? beside : output, video_is_named_by(output) ? "frame" : name);
}

static bool plan(struct film *film, struct error *err)
{
    const struct still_desc *still = &film->desc.still;
    if (!reel_measure(&film->desc.reel, err) || !ledger_open(&film->ledger, &film->desc.reel, err))
        return false;
    ledger_add(&film->ledger, "--size", "%dx%d", still->width, still->height);
    ledger_add(&film->ledger, "--supersample", "%d", MAX(still->samples, 1));
    ledger_add(&film->ledger, "--bits", "%d", still->is_deep ? 16 : 8);
    ledger_add(&film->ledger, "the venue", "%s", still->venue ? still->venue->digest : "none");
    ledger_add(&film->ledger, "--only", "%s", still->venue && still->venue->only ? still->venue->only : "all");
    name_frames(film);
    film->is_done = g_new0(bool, (gsize)film->desc.reel.frame_count);
    return true;
}

static bool claim_output(struct film *film, struct error *err)
{
    const struct film_desc *desc = &film->desc;
    struct video_desc video = {desc->output,      &desc->reel,        &film->frames,
                               desc->still.width, desc->still.height, desc->still.is_deep};
    bool is_video = video_is_named_by(desc->output);
    if ((is_video && !video_check(&video, err)) || !frames_claim(&film->frames, &film->ledger, desc->restarts, err))
        return false;
    int count = desc->reel.frame_count, missing = frames_survey(&film->frames, film->is_done, count);
    film->meter = meter_start(count, count - missing, desc->cluster->size);
    film->video = is_video ? video_start(&video, err) : NULL;
    return film->video || !is_video;
}

/* A rank with its own copy of the folder, the show or a cube would quietly spoil the film. */
static bool check_ranks(const struct film *film, struct error *err)
{
    const struct cluster *cluster = film->desc.cluster;
    return cluster_agree(cluster, is_leader(film) || frames_check_claim(&film->frames, &film->ledger, err), err);
}

static bool note_progress(struct film *film, struct error *err)
{
    for (int frame; cluster_take_report(film->desc.cluster, &frame, sizeof frame); meter_count_frame(&film->meter))
        film->is_done[frame] = true;
    while (film->leading_done < film->desc.reel.frame_count && film->is_done[film->leading_done])
        film->leading_done++;
    return !film->video || video_offer(film->video, film->leading_done, err);
}

static bool note_frame(void *context, int frame, struct error *err)
{
    struct film *film = context;
    if (!is_leader(film)) {
        cluster_report(film->desc.cluster, &frame, sizeof frame);
        return true;
    }
    film->is_done[frame] = true;
    meter_count_frame(&film->meter);
    return note_progress(film, err);
}

/* Neighbouring frames cost about the same, so taking the missing ones in turn shares the work evenly. */
static GArray *own_frames(const struct film *film)
{
    const struct cluster *cluster = film->desc.cluster;
    GArray *own = g_array_new(false, false, sizeof(int));
    for (int frame = 0, turn = 0; frame < film->desc.reel.frame_count; frame++)
        if (!film->is_done[frame] && turn++ % cluster->size == cluster->rank)
            g_array_append_val(own, frame);
    return own;
}

static bool shoot(struct film *film, const GArray *frames, struct error *err)
{
    struct display *display =
        display_open(&(struct display_desc){.kind = &display_offscreen, .width = 1, .height = 1}, err);
    if (!display)
        return false;
    struct renderer *renderer = renderer_create((struct spare_context){0});
    struct studio *studio = studio_create(&(struct studio_desc){renderer, &film->desc.reel, &film->frames,
                                                                &film->ledger, film->desc.still, note_frame, film});
    bool ok = true;
    for (guint i = 0; ok && i < frames->len; i++)
        ok = studio_shoot(studio, g_array_index(frames, int, i), err);
    ok = ok && studio_finish(studio, err);
    studio_destroy(studio);
    renderer_destroy(renderer);
    display_close(display);
    return ok;
}

static bool wait_for_frames(struct film *film, struct error *err)
{
    for (; note_progress(film, err); g_usleep(REPORT_POLL_US))
        if (film->leading_done == film->desc.reel.frame_count)
            return true;
    return false;
}

static bool make_frames(struct film *film, struct error *err)
{
    cluster_broadcast(film->desc.cluster, film->is_done, (size_t)film->desc.reel.frame_count * sizeof(bool), NULL,
                      NULL);
    g_autoptr(GArray) own = own_frames(film);
    bool ok = (!own->len || shoot(film, own, err)) && (!is_leader(film) || wait_for_frames(film, err));
    meter_finish(&film->meter);
    if (!ok)
        cluster_abort(film->desc.cluster, err);
    return ok;
}

static bool finish_video(struct film *film, struct error *err)
{
    if (!video_finish(film->video, err))
        return false;
    frames_discard(&film->frames);
    return true;
}

bool film_make(const struct film_desc *desc, struct error *err)
{
    struct film film = {.desc = *desc};
    bool ok = cluster_agree(desc->cluster, plan(&film, err), err) &&
              cluster_agree(desc->cluster, !is_leader(&film) || claim_output(&film, err), err) &&
              check_ranks(&film, err) && make_frames(&film, err) &&
              cluster_agree(desc->cluster, !film.video || finish_video(&film, err), err);
    video_destroy(film.video);
    frames_clear(&film.frames);
    ledger_clear(&film.ledger);
    g_free(film.is_done);
    return ok;
}

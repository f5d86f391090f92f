#include "film/studio.h"

#include "display/display.h"
#include "render/png_file.h"

/* A GPU draws several frames in the time that one core compresses one. */
enum { MOST_WRITERS = 8 };
static const double MOST_WAITING_PIXELS = 150e6;

struct take {
    int frame;
    struct still *still;
    char *path;
    struct job *writer;
    bool is_written;
    struct error err;
};

struct studio {
    struct studio_desc desc;
    GQueue takes; /* being written, oldest first */
    guint most_takes;
    /* Of the last frame. While they live, the next one shares their cubes and all that the GPU holds for them. */
    struct subject *subjects[2];
};

struct studio *studio_create(const struct studio_desc *desc)
{
    struct studio *studio = g_new0(struct studio, 1);
    studio->desc = *desc;
    double fitting = MOST_WAITING_PIXELS / desc->still.width / desc->still.height;
    studio->most_takes = (guint)fmax(1, fmin(fitting, MIN(g_get_num_processors(), MOST_WRITERS)));
    return studio;
}

static void destroy_take(void *pointer)
{
    struct take *take = pointer;
    job_finish(take->writer);
    still_destroy(take->still);
    g_free(take->path);
    g_free(take);
}

static void hold_subjects(struct studio *studio, struct subject *subject, struct subject *previous)
{
    struct subject *wanted[] = {subject, previous};
    for (int i = 0; i < 2; i++) {
        subject_release(studio->subjects[i]);
        studio->subjects[i] = wanted[i] ? subject_ref(wanted[i]) : NULL;
    }
}

void studio_destroy(struct studio *studio)
{
    if (!studio)
        return;
    g_queue_clear_full(&studio->takes, destroy_take);
    hold_subjects(studio, NULL, NULL);
    g_free(studio);
}

/* Waits until no more than `most` takes are being written, and takes note of any others that are done. */
static bool collect_takes(struct studio *studio, guint most, struct error *err)
{
    bool ok = true;
    for (struct take *take; ok && (take = g_queue_peek_head(&studio->takes)) &&
                            (studio->takes.length > most || job_is_done(take->writer));) {
        g_clear_pointer(&take->writer, job_finish);
        if (!take->is_written)
            *err = take->err;
        ok = take->is_written && studio->desc.note_frame(studio->desc.context, take->frame, err);
        destroy_take(g_queue_pop_head(&studio->takes));
    }
    return ok;
}

static struct content *find_content(const struct studio *studio, const struct data_key *key, struct error *err)
{
    for (int i = 0; i < 2; i++)
        if (studio->subjects[i] && data_key_equal(&studio->subjects[i]->desc.content->key, key))
            return content_ref(studio->subjects[i]->desc.content);
    return content_load(key, studio->subjects[0] ? studio->subjects[0]->desc.content : NULL, NULL, err);
}

/* Each frame starts from nothing but the data, so it is the same whichever frames this process drew before it. */
static struct still *start_still(const struct studio *studio, const struct scene *scene, struct error *err)
{
    struct still_desc desc = studio->desc.still;
    desc.scene = scene;
    desc.content = find_content(studio, &scene->look.data, err);
    if (desc.content && scene->previous_mix > 0)
        desc.previous_content = data_key_equal(&scene->look.data, &scene->previous.data)
                                    ? content_ref(desc.content)
                                    : find_content(studio, &scene->previous.data, err);
    bool is_loaded = desc.content && (desc.previous_content || scene->previous_mix == 0);
    struct still *still = is_loaded ? still_create(studio->desc.renderer, &desc) : NULL;
    content_unref(desc.content);
    content_unref(desc.previous_content);
    return still;
}

static void write_take(void *context)
{
    struct take *take = context;
    take->is_written = png_save(take->still, take->path, &take->err);
}

bool studio_shoot(struct studio *studio, int frame, struct error *err)
{
    struct scene scene = reel_scene(studio->desc.reel, frame);
    struct still *still = start_still(studio, &scene, err);
    if (!still || renderer_work(still_advance, still, INFINITY, err) != STEP_DONE || !display_check_context(err) ||
        !ledger_check_files(studio->desc.ledger, err)) {
        still_destroy(still);
        return error_prefix(err, "frame %d", frame + 1);
    }
    hold_subjects(studio, still->subject, still->previous);
    g_clear_pointer(&still->picture, picture_destroy);
    struct take *take = g_new0(struct take, 1);
    *take = (struct take){.frame = frame, .still = still, .path = frames_path(studio->desc.frames, frame)};
    take->writer = job_start(write_take, take);
    g_queue_push_tail(&studio->takes, take);
    return collect_takes(studio, studio->most_takes, err);
}

bool studio_finish(struct studio *studio, struct error *err)
{
    return collect_takes(studio, 0, err);
}

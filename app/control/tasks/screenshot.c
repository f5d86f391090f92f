#include "control/tasks/screenshot.h"

#include "render/png_file.h"

struct screenshot {
    struct still *still;
    char *path;
    struct job *saving;
};

struct screenshot *screenshot_start(const struct presenter *presenter, const struct scene *scene,
                                    struct content *content, struct content *previous_content, const char *path,
                                    struct error *err)
{
    if (!content || !presenter->size[0]) {
        error_set(err, "there is no picture to save yet");
        return NULL;
    }
    struct venue *venue = display_venue(presenter->display);
    if (!png_check_path(path, content, venue, err))
        return NULL;
    struct scene exact = *scene;
    exact.quality = QUALITY_EXACT;
    if (channels_need_quad_buffer(venue, scene))
        exact.stereo = STEREO_LEFT;
    struct screenshot *screenshot = g_new0(struct screenshot, 1);
    screenshot->path = g_strdup(path);
    screenshot->still =
        still_create(presenter->renderer, &(struct still_desc){&exact, content, presenter->size[0], presenter->size[1],
                                                               presenter_band_work(presenter), previous_content, venue,
                                                               1, false, presenter->card, presenter->tally});
    return screenshot;
}

static bool save(void *context, struct error *err)
{
    struct screenshot *screenshot = context;
    return png_save(screenshot->still, screenshot->path, err);
}

enum step screenshot_advance(struct screenshot *screenshot, double deadline_s, struct error *err)
{
    if (!screenshot->saving) {
        STEP_THROUGH(renderer_work(still_advance, screenshot->still, deadline_s, err));
        screenshot->saving = job_attempt(save, screenshot);
    }
    if (!job_is_done(screenshot->saving))
        return STEP_WAITING;
    return job_has_worked(screenshot->saving, err) ? STEP_DONE : STEP_FAILED;
}

void screenshot_destroy(struct screenshot *screenshot)
{
    if (!screenshot)
        return;
    job_finish(screenshot->saving);
    still_destroy(screenshot->still);
    g_free(screenshot->path);
    g_free(screenshot);
}

#include "control/presenter.h"

#include "base/clock.h"
#include "control/ensemble/ensemble.h"
#include "control/wearer/wearer.h"
#include "render/detail.h"
#include "scene/camera.h"
#include "scene/look.h"
#include "scene/transitions.h"
#include "venue/staging.h"

/* A still picture is shown again only this often, which leaves the GPU all but idle. */
static const double IDLE_PERIOD_S = 0.1;
/* A drag pauses for less than this between its events. */
static const double SETTLE_DELAY_S = 0.12;
/* Eyes that have got used to a blackout are spared a flash. */
static const double FADE_UP_S = 1;

struct presenter *presenter_create(struct renderer *renderer, struct display *display)
{
    struct presenter *presenter = g_new0(struct presenter, 1);
    presenter->renderer = renderer;
    presenter->display = display;
    presenter->canvas.renderer = presenter->refined.renderer = renderer;
    presenter->period_s = 1.0 / 60;
    presenter->black_s = -INFINITY;
    presenter->counted_s = clock_now_s();
    return presenter;
}

static void release_looks(struct looks *looks)
{
    g_clear_pointer(&looks->subject, subject_release);
    g_clear_pointer(&looks->previous, subject_release);
}

void presenter_destroy(struct presenter *presenter)
{
    canvas_clear(&presenter->canvas);
    canvas_clear(&presenter->refined);
    governor_clear(&presenter->governor);
    release_looks(&presenter->preparing);
    release_looks(&presenter->shown);
    g_free(presenter);
}

struct subject_desc presenter_subject_desc(const struct presenter *presenter, const struct scene *scene,
                                           struct content *content)
{
    struct subject_desc desc = subject_describe(scene, content, display_venue(presenter->display));
    desc.fades |= presenter->is_in_headset;
    desc.hides = presenter->is_in_headset;
    desc.is_curved &= !presenter->is_in_headset;
    const struct subject *shown = presenter->shown.subject;
    struct camera camera = staging_camera(display_venue(presenter->display), scene->camera);
    if (presenter->has_picture && presenter->is_in_headset)
        camera = presenter_picture(presenter)->desc.scene.camera;
    if (presenter->has_picture && shown->desc.content == content)
        desc.detail = detail_choose(content, &scene->look, &presenter_picture(presenter)->desc.views[0],
                                    camera_scene_to_room(&camera), &shown->desc.detail);
    return desc;
}

static struct subject *find_or_create(struct presenter *presenter, const struct subject_desc *desc)
{
    struct subject *known[] = {presenter->shown.subject, presenter->shown.previous};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (known[i] && subject_matches(known[i], desc))
            return subject_ref(known[i]);
    return subject_create(presenter->renderer, desc);
}

static enum step advance_looks(void *pointer, struct error *err)
{
    const struct presenter *presenter = pointer;
    const struct looks *looks = &presenter->preparing;
    STEP_THROUGH(subject_advance(looks->subject, err));
    if (looks->previous)
        STEP_THROUGH(subject_advance(looks->previous, err));
    enum step shared = ensemble_share(presenter->ensemble, looks->subject, err);
    STEP_THROUGH(ensemble_share(presenter->ensemble, looks->previous, err));
    return shared;
}

/* While a threshold is dragged, each look is out of date before it is ready. Finishing it anyway keeps the picture
 * moving; only the slow work of another smoothing or other data is worth abandoning. */
static bool is_obsolete(const struct subject *preparing, const struct subject_desc *wanted)
{
    return preparing->desc.content != wanted->content || !look_smooths_alike(&preparing->desc.look, &wanted->look) ||
           (region_voxels(&preparing->desc.detail) && !region_voxels(&wanted->detail));
}

enum step presenter_prepare(struct presenter *presenter, const struct scene *scene, struct content *content,
                            struct content *previous_content, double deadline_s, struct error *err)
{
    struct subject_desc desc = presenter_subject_desc(presenter, scene, content);
    if (!presenter->preparing.subject || is_obsolete(presenter->preparing.subject, &desc)) {
        struct looks wanted = {.subject = find_or_create(presenter, &desc)};
        struct scene before = *scene;
        before.look = scene->previous;
        desc = presenter_subject_desc(presenter, &before, previous_content ? previous_content : content);
        wanted.previous = scene->previous_mix > 0 ? find_or_create(presenter, &desc) : NULL;
        release_looks(&presenter->preparing);
        presenter->preparing = wanted;
    }
    enum step step = renderer_work(advance_looks, presenter, deadline_s, err);
    if (step == STEP_DONE) {
        release_looks(&presenter->shown);
        presenter->shown = presenter->preparing;
        presenter->preparing = (struct looks){0};
    } else if (step == STEP_FAILED) {
        release_looks(&presenter->preparing);
    }
    return step;
}

void presenter_show(struct presenter *presenter, struct subject *subject, struct subject *previous)
{
    struct looks looks = {subject ? subject_ref(subject) : NULL, previous ? subject_ref(previous) : NULL};
    release_looks(&presenter->shown);
    presenter->shown = looks;
}

/* The scene as it can be shown now. */
static struct scene showable(const struct presenter *presenter, const struct scene *scene)
{
    struct scene shown = *scene;
    shown.look = presenter->shown.subject->asked;
    shown.previous_mix = presenter->shown.previous ? scene->previous_mix : 0;
    if (presenter->shown.previous)
        shown.previous = presenter->shown.previous->asked;
    /* Flat and curved views have shaders of their own, which come with the next subject. */
    if (presenter->has_picture && !display_venue(presenter->display) &&
        projection_is_curved(shown.camera.projection) != presenter->shown.subject->desc.is_curved)
        shown.camera.projection = presenter->drawn.camera.projection;
    return shown;
}

static bool picture_is_current(const struct presenter *presenter, const struct scene *scene)
{
    if (!presenter->shown.subject || !presenter->has_picture)
        return !presenter->shown.subject;
    const struct picture_desc *drawn = &presenter_picture(presenter)->desc;
    struct scene shown = showable(presenter, scene);
    return !drawn->is_in_headset && drawn->subject == presenter->shown.subject &&
           drawn->profile == presenter->profile && drawn->card == presenter->card && drawn->tally == presenter->tally &&
           drawn->channel.venue == display_venue(presenter->display) && scene_equal(&presenter->drawn, &shown);
}

bool presenter_is_exact(const struct presenter *presenter)
{
    const struct picture_desc *drawn = presenter->has_picture ? &presenter_picture(presenter)->desc : NULL;
    return drawn && !grade_is_coarse(&drawn->grade) &&
           !(drawn->grade.is_overview && subject_is_partial(drawn->subject));
}

double presenter_band_work(const struct presenter *presenter)
{
    return governor_work_in(&presenter->governor, presenter->period_s / 4);
}

static void start_refining(struct presenter *presenter)
{
    const struct canvas *coarse = &presenter->canvas;
    struct picture_desc *descs = g_new(struct picture_desc, (size_t)coarse->count);
    for (int i = 0; i < coarse->count; i++) {
        descs[i] = coarse->pictures[i]->desc;
        descs[i].grade = grade_exact(&descs[i].scene);
        descs[i].band_work = presenter_band_work(presenter);
    }
    canvas_start(&presenter->refined, descs, coarse->count);
    g_free(descs);
}

void presenter_take_refined(struct presenter *presenter)
{
    if (presenter->refining != REFINED)
        return;
    struct canvas coarse = presenter->canvas;
    presenter->canvas = presenter->refined;
    presenter->refined = coarse;
    presenter->refining = REFINING_NOT;
    presenter->presented_s = 0;
}

enum step presenter_refine(struct presenter *presenter, const struct scene *scene, double deadline_s, struct error *err)
{
    if (!presenter->has_picture || presenter->is_in_headset || presenter->refining >= REFINED ||
        presenter_is_exact(presenter) || !picture_is_current(presenter, scene) ||
        clock_now_s() - presenter->drawn_s < SETTLE_DELAY_S)
        return STEP_DONE;
    if (presenter->refining == REFINING_NOT)
        start_refining(presenter);
    enum step step = renderer_work(canvas_advance, &presenter->refined, deadline_s, err);
    presenter->refining = step == STEP_FAILED ? REFINING_FAILED : step == STEP_DONE ? REFINED : REFINING;
    if (!presenter->ensemble)
        presenter_take_refined(presenter);
    return step;
}

double presenter_wait_s(const struct presenter *presenter, const struct scene *scene)
{
    if (presenter->is_in_headset)
        return 0;
    /* A little early, so that a window's swap can set the exact pace. */
    bool is_fading_up = scene->blackout == TOGGLE_OFF && presenter->presented_s < presenter->black_s + FADE_UP_S;
    double period_s =
        picture_is_current(presenter, scene) && !is_fading_up ? IDLE_PERIOD_S : 0.85 * presenter->period_s;
    return fmax(0,
                presenter->presented_s + fmin(period_s, ensemble_longest_wait_s(presenter->ensemble)) - clock_now_s());
}

static bool draw(struct presenter *presenter, const struct scene *scene, const struct display_frame *frame,
                 struct error *err)
{
    struct venue *venue = display_venue(presenter->display);
    int count = venue_output_count(venue);
    presenter->drawn = showable(presenter, scene);
    g_autofree struct picture_desc *descs = canvas_describe(&presenter->drawn, venue, frame->screens);
    if (frame->has_eyes)
        wearer_describe(presenter->wearer, frame, descs);
    for (int i = 0; i < count; i++) {
        descs[i].subject = presenter->shown.subject;
        descs[i].previous = presenter->shown.previous;
        descs[i].profile = presenter->profile;
        descs[i].card = presenter->card;
        descs[i].tally = presenter->tally;
    }
    canvas_stop(&presenter->refined);
    presenter->refining = REFINING_NOT;
    /* Work between frames comes out of the same frame time. */
    governor_begin(&presenter->governor, descs, count, presenter->period_s * (presenter->preparing.subject ? 0.8 : 1));
    presenter->has_picture = canvas_draw(&presenter->canvas, descs, count, err);
    presenter->drawn_s = clock_now_s();
    return presenter->has_picture;
}

static bool show(struct presenter *presenter, const struct display_frame *frame, double dimmer, struct error *err)
{
    presenter->dimmer = dimmer;
    if (frame->has_eyes)
        return wearer_show(presenter->wearer, presenter->has_picture ? presenter_picture(presenter) : NULL, frame,
                           dimmer, err);
    if (!frame->screens[0].width)
        return true;
    if (!presenter->has_picture)
        target_clear(frame->screens);
    return !presenter->has_picture || canvas_output(&presenter->canvas, frame->screens, dimmer, err);
}

static void count_frame(struct presenter *presenter)
{
    presenter->frame++;
    double elapsed_s = clock_now_s() - presenter->counted_s;
    if (elapsed_s >= 0.5 || presenter->fps == 0) {
        presenter->fps = (double)(presenter->frame - presenter->counted_frame) / fmax(elapsed_s, presenter->period_s);
        presenter->counted_frame = presenter->frame;
        presenter->counted_s += elapsed_s;
    }
}

bool presenter_frame(struct presenter *presenter, const struct scene *scene, struct error *err)
{
    if (presenter_wait_s(presenter, scene) > 0)
        return true;
    extract_sweep(presenter->renderer->extracts, false);
    presenter->presented_s = ensemble_begin_frame(presenter->ensemble, scene);
    struct display_frame frame;
    display_begin_frame(presenter->display, &frame);
    if (presenter->wearer)
        wearer_begin_frame(presenter->wearer, &frame);
    presenter->is_in_headset = frame.is_paced;
    presenter->period_s = isnan(scene->fps) ? frame.period_s : 1 / scene->fps;
    bool has_screen = frame.screens[0].width > 0;
    if (has_screen)
        memcpy(presenter->size, frame.size, sizeof presenter->size);
    bool is_stale =
        has_screen && !(picture_is_current(presenter, scene) && canvas_fits(&presenter->canvas, frame.screens));
    presenter->is_idle = !presenter->shown.subject || !(frame.has_eyes || is_stale);
    bool ok = presenter->is_idle || draw(presenter, scene, &frame, err);
    if (scene->blackout == TOGGLE_ON)
        presenter->black_s = presenter->presented_s;
    double light =
        scene_light(scene) * span_eased((struct span){presenter->black_s, FADE_UP_S}, presenter->presented_s);
    ok = show(presenter, &frame, light, err) && ok;
    if (!presenter->is_idle)
        governor_end(&presenter->governor);
    ensemble_end_frame(presenter->ensemble);
    display_end_frame(presenter->display, has_screen);
    count_frame(presenter);
    return ok;
}

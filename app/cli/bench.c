/* vitrine bench */
#include "base/clock.h"
#include "base/json_line.h"
#include "base/text.h"
#include "cli/batch.h"
#include "render/canvas.h"
#include "render/governor.h"
#include "render/still.h"

#include <stdio.h>
#include <time.h>

struct timings {
    double load_ms, total_ms, worst_ms;
    double core_ms; /* of all the frames, summed over this program's threads */
    int size[2];
    struct governor governor;
};

static bool draw_frame(const struct batch *batch, struct canvas *canvas, const struct scene *scene,
                       struct subject *subject, struct timings *timings, struct error *err)
{
    struct display_frame frame;
    display_begin_frame(batch->display, &frame);
    memcpy(timings->size, frame.size, sizeof timings->size);
    int count = venue_output_count(display_venue(batch->display));
    g_autofree struct picture_desc *descs = canvas_describe(scene, display_venue(batch->display), frame.screens);
    for (int i = 0; i < count; i++)
        descs[i].subject = subject;
    if (scene->quality == QUALITY_AUTO)
        governor_begin(&timings->governor, descs, count, isnan(scene->fps) ? frame.period_s : 1 / scene->fps);
    bool ok = canvas_draw(canvas, descs, count, err) && canvas_output(canvas, frame.screens, scene_light(scene), err);
    if (scene->quality == QUALITY_AUTO)
        governor_end(&timings->governor);
    display_end_frame(batch->display, true);
    glFinish();
    return ok;
}

static bool time_frames(const struct batch *batch, struct scene scene, int frames, double start_s,
                        struct timings *timings, struct error *err)
{
    struct subject_desc desc = subject_describe(&scene, batch->content, display_venue(batch->display));
    struct subject *subject = subject_create(batch->renderer, &desc);
    struct canvas canvas = {.renderer = batch->renderer};
    bool ok = renderer_work(subject_advance, subject, INFINITY, err) == STEP_DONE &&
              draw_frame(batch, &canvas, &scene, subject, timings, err);
    timings->load_ms = 1000 * (clock_now_s() - start_s);
    double first_azimuth_deg = scene.camera.azimuth_deg;
    clock_t first_tick = clock();
    for (int i = 0; ok && i < frames; i++) {
        scene.camera.azimuth_deg = first_azimuth_deg + 360.0 * i / frames;
        start_s = clock_now_s();
        ok = draw_frame(batch, &canvas, &scene, subject, timings, err);
        double frame_ms = 1000 * (clock_now_s() - start_s);
        timings->total_ms += frame_ms;
        timings->worst_ms = fmax(timings->worst_ms, frame_ms);
    }
    timings->core_ms = 1000.0 * (double)(clock() - first_tick) / CLOCKS_PER_SEC;
    governor_clear(&timings->governor);
    canvas_clear(&canvas);
    subject_release(subject);
    return ok;
}

static void report(const struct timings *timings, const struct options *options)
{
    double frame_ms = timings->total_ms / options->frames;
    if (!options->json) {
        printf(
            "%d frames of %dx%d on %s\n%.2f ms a frame (%.1f a second), %.2f ms at worst\n%.0f ms to the first frame\n",
            options->frames, timings->size[0], timings->size[1], renderer_name(), frame_ms, 1000 / frame_ms,
            timings->worst_ms, timings->load_ms);
        return;
    }
    json_t *figures =
        json_pack("{sf sf sf sf si s[ii] so}", "frame_ms", frame_ms, "core_ms", timings->core_ms / options->frames,
                  "worst_ms", timings->worst_ms, "load_ms", timings->load_ms, "frames", options->frames, "size",
                  timings->size[0], timings->size[1], "renderer", text_json(renderer_name()));
    g_autofree char *line = json_line(figures);
    puts(line);
    json_decref(figures);
}

bool bench_run(const struct options *options, struct error *err)
{
    double start_s = clock_now_s();
    struct scene scene;
    struct batch batch = {0};
    struct timings timings = {0};
    const int *size = options->venue && !options->size[0] ? options->venue->size : options->size;
    bool ok = options_scene(options, &scene, err) && batch_open(&batch, &scene, size, err) &&
              display_set_venue(batch.display, options->venue, err) &&
              time_frames(&batch, scene, options->frames, start_s, &timings, err);
    if (ok)
        report(&timings, options);
    batch_close(&batch);
    return ok;
}

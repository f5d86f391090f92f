#include "control/reports/report.h"

#include "base/memory.h"
#include "base/text.h"
#include "control/editor/editor.h"
#include "control/ensemble/ensemble.h"
#include "control/exhibit/unattended.h"
#include "control/review/review.h"
#include "control/tasks/tasks.h"
#include "control/wearer/wearer.h"
#include "scene/look.h"

enum { HISTOGRAM_BINS = 256 };

static json_t *notes_on(const struct subject *subject)
{
    json_t *notes = json_array();
    const struct distribution *distribution = subject->distributions.smoothed;
    const struct tone *tone = &subject->tone;
    struct region crop = look_crop(&subject->asked, subject_cube(subject));
    struct error err;
    struct look asked = subject->asked;
    asked.mask = subject->desc.mask_revision ? MASK_OFF : asked.mask; /* one that has been painted needs no file */
    if (!look_check_files(&asked, &err))
        json_array_append_new(notes, text_json(err.message));
    if (!region_voxels(&crop))
        json_array_append_new(notes, json_string("the crop lies outside the cube, so nothing is shown"));
    if (tone->min > fmin(tone->max, distribution->max) || tone->max < distribution->min)
        json_array_append_new(notes, json_string("no voxel lies between the thresholds, so nothing is shown"));
    if (!distribution->has_noise)
        json_array_append_new(notes, json_string("no usable sigma: the cube is masked or free of noise"));
    if (subject_is_partial(subject)) {
        const int *bin = subject->whole.volumes[ROLE_FIRST]->field->bin;
        json_array_append_new(
            notes, json_sprintf(
                       "larger than cube.memory: in motion, voxels are merged %dx%dx%d; crop or come closer for detail",
                       bin[0], bin[1], bin[2]));
    }
    /* These tell what was assumed in matching the cubes. */
    for (enum role role = ROLE_SECOND; role < ROLE_COUNT; role++) {
        const struct layer *layer = subject->desc.content->layers[role];
        for (guint i = 0; layer && i < layer->cube->notes->len; i++)
            json_array_append_new(notes, text_json(layer->cube->notes->pdata[i]));
    }
    const struct catalogue *catalogue = subject->desc.content->catalogue;
    for (guint i = 0; catalogue && i < catalogue->notes->len; i++)
        json_array_append_new(notes, text_json(catalogue->notes->pdata[i]));
    return notes;
}

static json_t *describe_cube(const struct subject *subject)
{
    const struct cube *cube = subject_cube(subject);
    const struct tone *tone = &subject->tone;
    return json_pack("{s[iii] so so s{so so so so}}", "shape", cube->shape[0], cube->shape[1], cube->shape[2], "unit",
                     *cube->unit ? text_json(cube->unit) : json_null(), "notes", notes_on(subject), "levels", "min",
                     number_json(tone->min), "max", number_json(tone->max), "white",
                     number_json(subject->desc.look.ratio == RATIO_OFF ? tone->white : NAN), "opacity",
                     number_json(tone->opacity));
}

static void add_dataset(json_t *status, const struct subject *subject)
{
    const struct content *content = subject->desc.content;
    const char *credit = content->layers[ROLE_FIRST]->dataset->credit;
    g_autofree char *title = content_title(content);
    json_object_update_new(status, json_pack("{so so so sb}", "source", text_json(content->key.source), "title",
                                             text_json(title), "credit", credit ? text_json(credit) : json_null(),
                                             "model", subject_cube(subject)->is_model));
    const struct scenery *scenery = content_scenery(content);
    json_object_update_new(status, scenery ? json_pack("{sI sI}", "volumes", (json_int_t)scenery->volume_count, "stars",
                                                       (json_int_t)scenery->star_count)
                                           : describe_cube(subject));
    json_object_set_new(status, "mask", editor_report(content, json_object_get(status, "notes")));
}

json_t *report_status(const struct stage *stage)
{
    const struct presenter *presenter = stage->presenter;
    json_t *status =
        json_pack("{sI sf sf sb ss s[ii] so so sn sn sn sn sn sn sn sn s[]}", "frame", (json_int_t)presenter->frame,
                  "fps", round(presenter->fps * 10) / 10, "frame_ms", round(presenter->governor.frame_s * 1e5) / 100,
                  "idle", presenter->is_idle, "display", display_name(presenter->display), "size", presenter->size[0],
                  presenter->size[1], "renderer", text_json(renderer_name()), "loading", tasks_loading_json(stage),
                  "cue", "source", "title", "credit", "model", "shape", "unit", "levels", "notes");
    json_object_set_new(status, "mask", json_null());
    json_object_update_new(status, json_pack("{sf sb si}", "worst_ms", round(stage->worst_turn_s * 1e5) / 100, "exact",
                                             presenter_is_exact(presenter), "grade", presenter->governor.rung));
    json_object_set_new(status, "memory_mb", number_json(round(memory_resident_mb())));
    json_object_set_new(status, "period_ms", json_real(round(presenter->period_s * 1e5) / 100));
    report_add_show(status, stage);
    report_add_venue(status, stage);
    review_add_status(status, stage);
    json_object_set_new(status, "cluster", ensemble_report(presenter->ensemble));
    json_object_set_new(status, "headset", wearer_json(presenter->wearer));
    json_object_set_new(status, "unattended", unattended_json(stage));
    if (presenter->shown.subject)
        add_dataset(status, presenter->shown.subject);
    return status;
}

json_t *report_histogram(const struct stage *stage)
{
    const struct subject *subject = stage->presenter->shown.subject;
    if (!subject || subject->atlas)
        return json_null();
    const struct distribution *distribution = subject->distributions.smoothed;
    double median = distribution->median, width = 3 * level_grain(distribution);
    double low = asinh((distribution->min - median) / width),
           high = fmax(asinh((distribution->max - median) / width), low + 0.01);
    json_t *edges = json_array(), *counts = json_array();
    uint64_t below = 0;
    for (int i = 0; i <= HISTOGRAM_BINS; i++) {
        double edge = median + width * sinh(low + (high - low) * i / HISTOGRAM_BINS);
        json_array_append_new(edges, json_real(edge));
        if (i == 0)
            continue;
        uint64_t up_to_here = i == HISTOGRAM_BINS ? distribution->count : distribution_count_below(distribution, edge);
        json_array_append_new(counts, json_integer((json_int_t)(up_to_here - below)));
        below = up_to_here;
    }
    const char *unit = subject_cube(subject)->unit;
    return json_pack("{so so sf sf sf so so}", "edges", edges, "counts", counts, "min", distribution->min, "max",
                     distribution->max, "median", median, "sigma",
                     number_json(distribution->has_noise ? distribution->sigma : NAN), "unit",
                     *unit ? text_json(unit) : json_null());
}

json_t *report_settings(const struct scene *scene)
{
    json_t *values = json_object();
    for (const struct setting *setting = settings; setting->name; setting++)
        json_object_set_new(values, setting->name, setting_json(setting, scene));
    return values;
}

/* From the source and the --set options to a scene. */
#include "base/file.h"
#include "cli/options.h"
#include "show/timeline.h"

static bool scene_of_show(const struct options *options, struct scene *scene, struct error *err)
{
    struct show *show = show_read(options->source, &options->settings, err);
    int number = MAX(1, options->cue);
    bool ok = show && show_check_cue(show, number, err);
    if (ok) {
        patch_apply(&options->settings, scene);
        double time_s = isinf(options->time_s) ? show_cue(show, number)->duration_s : options->time_s;
        *scene = timeline_scene(show, number, time_s, scene);
    }
    show_unref(show);
    return ok;
}

bool options_scene(const struct options *options, struct scene *scene, struct error *err)
{
    *scene = scene_default();
    scene->quality = QUALITY_EXACT;
    if (file_has_extension(options->source, ".cfg") && venue_recognise(options->source))
        return error_set(err, "%s is a venue: name it with --venue", options->source);
    if (show_recognise(options->source, NULL))
        return scene_of_show(options, scene, err);
    struct dataset *dataset = dataset_read(options->source, err);
    if (!dataset)
        return false;
    dataset_enter(dataset, &options->settings, scene);
    dataset_destroy(dataset);
    return (!options->cue && isinf(options->time_s)) ||
           error_set(err, "%s is not a show, so --cue and --time do not apply", options->source);
}

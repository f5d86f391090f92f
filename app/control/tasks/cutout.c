#include "control/tasks/cutout.h"

#include "base/file.h"
#include "base/text.h"
#include "control/tasks/tasks.h"
#include "cube/fits.h"
#include "scene/look.h"

#include <glib/gstdio.h>

struct cutout {
    char *path, *history;
    bool is_of_mask;
    struct labels *labels;
    struct fits_part part;
};

static void destroy(void *context)
{
    struct cutout *cutout = context;
    g_free(cutout->path);
    g_free(cutout->history);
    labels_unref(cutout->labels);
    g_free(cutout);
}

static char *describe(const struct data_key *key, const struct region *crop, bool is_of_mask)
{
    g_autofree char *name = g_filename_display_basename(key->source);
    GString *text = g_string_new(is_of_mask ? "The mask of voxels" : "Voxels");
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(text, " %c %d-%d", "xyz"[axis], crop -> start[axis],
                               crop -> start[axis] + crop -> size[axis] - 1);
    g_string_append_printf(text, " (from 0) of %s", name);
    if (*key->hdu)
        g_string_append_printf(text, ", HDU %s", key->hdu);
    if (*key->stokes)
        g_string_append_printf(text, ", Stokes %s", key->stokes);
    return g_string_free(text, false);
}

static bool begin(void *context, struct stage *stage G_GNUC_UNUSED, const struct scene *scene, struct content *content,
                  struct error *err)
{
    struct cutout *cutout = context;
    if (content_scenery(content))
        return error_set(err, "%s is a scene of volumes, and has no cube to save", content->key.source);
    const struct cube *cube = content->layers[ROLE_FIRST]->cube;
    struct region crop = look_crop(&scene->look, cube);
    if (region_voxels(&crop) == 0)
        return error_set(err, "the crop lies outside the cube");
    cutout->labels = cutout->is_of_mask ? content_labels(content) : NULL;
    if (cutout->is_of_mask && !cutout->labels)
        return error_set(err, "there is no mask: set mask.with");
    cutout->history = describe(&content->key, &crop, cutout->is_of_mask);
    cutout->part = (struct fits_part){cube, crop, cutout->labels, cutout->history, NULL};
    return true;
}

/* Any file that is there may be somebody's data, whether it is on display or not. */
bool cutout_write_new(const struct fits_part *part, const char *path, struct error *err)
{
    GStatBuf status;
    if (g_lstat(path, &status) == 0)
        return error_set(err, "%s exists already, and will not be overwritten", path);
    return fits_write_part(part, path, err);
}

static bool write_new_file(void *context, struct error *err)
{
    const struct cutout *cutout = context;
    return cutout_write_new(&cutout->part, cutout->path, err);
}

static json_t *report(void *context, struct stage *stage)
{
    const struct cutout *cutout = context;
    const int *start = cutout->part.region.start, *size = cutout->part.region.size;
    g_autofree char *message = g_strdup_printf("saved %dx%dx%d voxels as %s", size[0], size[1], size[2], cutout->path);
    stage_tell(stage, message);
    return json_pack("{so s[iii] s[iii]}", "file", text_json(cutout->path), "start", start[0], start[1], start[2],
                     "shape", size[0], size[1], size[2]);
}

char *cutout_path(const char *name, const char *what, struct error *err)
{
    if (file_has_extension(name, ".fits") || file_has_extension(name, ".fit") || file_has_extension(name, ".fts"))
        return file_absolute(name);
    error_set(err, "a %s is saved as plain FITS, so its name must end in .fits, unlike '%.200s'", what, name);
    return NULL;
}

bool command_save_crop(struct call *call, struct error *err)
{
    g_autofree char *path = cutout_path(call->arguments[0], "crop", err);
    if (!path)
        return false;
    if (call->count == 2 && !g_str_equal(call->arguments[1], "mask"))
        return error_set(err, "usage: save-crop FILE.fits [mask]; put a name that has spaces in double quotes");
    struct cutout *cutout = g_new0(struct cutout, 1);
    cutout->path = g_steal_pointer(&path);
    cutout->is_of_mask = call->count == 2;
    struct errand errand = {begin, write_new_file, report, destroy, cutout, NULL};
    return call->is_deferred = tasks_errand(call->stage, call->ticket, &errand, err);
}

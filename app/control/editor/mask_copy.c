/* save-mask */
#include "base/file.h"
#include "base/text.h"
#include "control/editor/command_mask.h"
#include "control/tasks/cutout.h"
#include "control/tasks/tasks.h"

#include <glib/gstdio.h>
#include <unistd.h>

struct copy {
    char *path; /* NULL until it has been chosen */
    const struct content *content;
    struct labels *labels;
};

static void destroy(void *context)
{
    struct copy *copy = context;
    g_free(copy->path);
    labels_unref(copy->labels);
    g_free(copy);
}

static bool begin(void *context, struct stage *stage G_GNUC_UNUSED, const struct scene *scene G_GNUC_UNUSED,
                  struct content *content, struct error *err)
{
    struct copy *copy = context;
    copy->content = content;
    copy->labels = content_labels(content);
    return copy->labels || error_set(err, "there is no mask to save: set mask.with, or paint one");
}

/* The mask's, or the cube's where it was painted from nothing. */
static const struct dataset *origin_of(const struct content *content)
{
    return content->layers[content->layers[ROLE_MASK] ? ROLE_MASK : ROLE_FIRST]->dataset;
}

/* Beside the original if that can be written to, else beside the journal. */
static char *choose_folder(const struct content *content)
{
    const char *file = origin_of(content)->file;
    g_autofree char *beside = file ? g_path_get_dirname(file) : NULL;
    if (beside && access(beside, W_OK) == 0)
        return g_steal_pointer(&beside);
    char *folder = g_path_get_dirname(mask_journal_path(content_mask(content)));
    g_mkdir_with_parents(folder, 0777);
    return folder;
}

static char *choose_path(const struct content *content)
{
    const struct dataset *origin = origin_of(content);
    g_autofree char *folder = choose_folder(content),
                    *name = g_path_get_basename(origin->file ? origin->file : origin->source);
    g_auto(GStrv) stem = g_regex_split_simple("(?:-edited(?:-\\d+)?)?\\.(?:fits?|fts|cfg)(?:\\.[gf]z)?$", name,
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
    for (int number = 1;; number++) {
        g_autofree char *suffix = number > 1 ? g_strdup_printf("-%d", number) : g_strdup("");
        char *path = g_strdup_printf("%s/%s%s-edited%s.fits", folder, stem[0] ? stem[0] : "",
                                     content->layers[ROLE_MASK] ? "" : "-mask", suffix);
        if (g_lstat(path, &(GStatBuf){0}) != 0)
            return path;
        g_free(path);
    }
}

static bool write_copy(void *context, struct error *err)
{
    struct copy *copy = context;
    copy->path = copy->path ? copy->path : choose_path(copy->content);
    g_autofree char *name = g_filename_display_basename(origin_of(copy->content)->source);
    g_autofree char *history =
        g_strconcat(copy->content->layers[ROLE_MASK] ? "An edited copy of " : "A mask drawn on ", name, NULL);
    struct fits_part part = {
        .cube = copy->content->layers[ROLE_FIRST]->cube, .labels = copy->labels, .history = history};
    return cutout_write_new(&part, copy->path, err);
}

static json_t *report(void *context, struct stage *stage)
{
    const struct copy *copy = context;
    g_autofree char *message = g_strconcat("saved the mask as ", copy->path, NULL);
    stage_tell(stage, message);
    return text_json(copy->path);
}

bool command_save_mask(struct call *call, struct error *err)
{
    g_autofree char *path = call->count ? cutout_path(call->arguments[0], "mask", err) : NULL;
    if (call->count && !path)
        return false;
    struct copy *copy = g_new0(struct copy, 1);
    copy->path = g_steal_pointer(&path);
    struct errand errand = {.begin = begin, .work = write_copy, .finish = report, .destroy = destroy, .context = copy};
    return call->is_deferred = tasks_errand(call->stage, call->ticket, &errand, err);
}

#include "control/editor/command_mask.h"

#include "base/text.h"
#include "control/editor/editor.h"

/* Takes over the edit. */
static bool submit_if(bool is_understood, struct call *call, struct mask_edit *edit, struct error *err)
{
    if (is_understood)
        return call->is_deferred = editor_submit(call->stage, call->ticket, edit, err);
    mask_edit_destroy(edit);
    return false;
}

/* From the first three words, or from the cursor where there are fewer. One word more may follow. */
static bool read_point(const struct call *call, struct mask_edit *edit, const char **last_word, struct error *err)
{
    vec3 point;
    memcpy(point.at, call->stage->scene.cursor, sizeof point.at);
    if (call->count == 2)
        return error_set(err, "a voxel is three numbers: x, y and the channel, from 0");
    for (int axis = 0; axis < 3 && call->count >= 3; axis++)
        if (!number_parse(call->arguments[axis], &point.at[axis], NULL))
            return error_set(err, "a voxel is three numbers with spaces between, and '%.80s' is not a number",
                             call->arguments[axis]);
    if (isnan(point.x))
        return error_set(err, "give a voxel as X Y Z, or put the cursor on one");
    g_array_append_val(edit->points, point);
    *last_word = call->count % 3 ? call->arguments[call->count - 1] : NULL;
    return true;
}

static bool read_radius(const char *word, double *radius, struct error *err)
{
    return !word || (number_parse(word, radius, NULL) && *radius >= 0 && *radius <= BRUSH_MOST_RADIUS) ||
           error_set(err, "the radius is from 0 to %d voxels, and not '%.80s'", BRUSH_MOST_RADIUS, word);
}

static bool dab(struct call *call, enum edit_kind kind, struct error *err)
{
    struct mask_edit *edit = mask_edit_create(kind);
    edit->radius = call->stage->scene.brush_radius;
    const char *word = NULL;
    return submit_if(read_point(call, edit, &word, err) && read_radius(word, &edit->radius, err), call, edit, err);
}

bool command_paint(struct call *call, struct error *err)
{
    return dab(call, EDIT_PAINT, err);
}

bool command_erase(struct call *call, struct error *err)
{
    return dab(call, EDIT_ERASE, err);
}

bool command_grow(struct call *call, struct error *err)
{
    struct mask_edit *edit = mask_edit_create(EDIT_GROW);
    const char *word = NULL;
    bool ok = read_point(call, edit, &word, err) &&
              (!word || level_parse(word, &edit->level) ||
               error_set(err, "a level is written as 0.0017, 3sigma or 99.5%%, and not '%.80s'", word));
    return submit_if(ok, call, edit, err);
}

static bool relabel(struct call *call, enum edit_kind kind, struct error *err)
{
    struct mask_edit *edit = mask_edit_create(kind);
    bool ok = true;
    if (kind == EDIT_MERGE && call->count == 0) {
        g_array_append_vals(edit->points, call->stage->scene.cursor, 1);
        ok = !isnan(*call->stage->scene.cursor) || error_set(err, "put the cursor on the source to merge, or give ids");
    }
    for (int i = 0; ok && i < call->count; i++) {
        int64_t id = 0;
        ok = mask_id_parse(call->arguments[i], &id) ||
             error_set(err, "an id is a whole number from 1 up, and not '%.80s'", call->arguments[i]);
        g_array_append_val(edit->ids, id);
    }
    return submit_if(ok, call, edit, err);
}

bool command_merge(struct call *call, struct error *err)
{
    return relabel(call, EDIT_MERGE, err);
}

bool command_delete(struct call *call, struct error *err)
{
    return relabel(call, EDIT_DELETE, err);
}

bool command_mask_undo(struct call *call, struct error *err)
{
    return submit_if(true, call, mask_edit_create(EDIT_UNDO), err);
}

bool command_mask_redo(struct call *call, struct error *err)
{
    return submit_if(true, call, mask_edit_create(EDIT_REDO), err);
}

bool command_mask_revert(struct call *call, struct error *err)
{
    return submit_if(true, call, mask_edit_create(EDIT_REVERT), err);
}

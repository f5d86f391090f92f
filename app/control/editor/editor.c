#include "control/editor/editor.h"

#include "base/log.h"
#include "base/text.h"
#include "control/exhibit/unattended.h"
#include "control/tasks/tasks.h"
#include "scene/cursor.h"
#include "scene/look.h"

struct editor {
    struct mask_editing editing; /* only errands touch it, and they run one at a time */
    struct mask *shown;
    bool has_edited;

    /* The stroke that a hand or the mouse is making. */
    enum { STROKE_NONE, STROKE_GOING, STROKE_SPENT } stroke;
    enum edit_kind stroke_kind;
    vec3 last_voxel;
    struct order *batch; /* that has not begun, and so can take more of the stroke */
};

struct order {
    struct editor *editor;
    struct mask_edit *edit;      /* NULL for a change of mask */
    const struct mask *aimed_at; /* by a hand or the mouse; else NULL */
    const struct scene *scene;
    struct content *content;
    bool has_worked;
};

struct editor *editor_create(void)
{
    return g_new0(struct editor, 1);
}

void editor_destroy(struct editor *editor)
{
    struct error err;
    if (!mask_editing_end(&editor->editing, &err))
        log_line("%s", err.message);
    mask_unref(editor->shown);
    g_free(editor);
}

/* Levels in sigma or per cent are of the cube as smoothed, which the display has most likely measured already. */
static double known_level(const struct stage *stage, const struct order *order)
{
    struct level level = order->edit->level;
    const struct subject *shown = stage->presenter->shown.subject;
    if (level.kind == LEVEL_DATA)
        return level.amount;
    if (!shown || shown->desc.content != order->content || !look_smooths_alike(&shown->desc.look, &order->scene->look))
        return NAN;
    return tone_lower_threshold(level, shown->distributions.smoothed);
}

static bool check_point(const struct order *order, struct error *err)
{
    const struct cube *cube = order->content->layers[ROLE_FIRST]->cube;
    const double *at = g_array_index(order->edit->points, vec3, 0).at;
    return cursor_voxel(at, cube, (int[3]){0}) ||
           error_set(err, "voxel %.6g %.6g %.6g is outside the cube, whose last is %d %d %d", at[0], at[1], at[2],
                     cube->shape[0] - 1, cube->shape[1] - 1, cube->shape[2] - 1);
}

static bool begin_edit(const struct order *order, const struct stage *stage, struct error *err)
{
    struct mask_edit *edit = order->edit;
    if (!content_mask(order->content))
        return error_set(err, "%s is a scene of volumes, so it has no mask", order->content->key.source);
    if (order->aimed_at && order->aimed_at != content_mask(order->content))
        return error_set(err, "the brush has been dropped, since another mask has taken the place of its own");
    if (edit->points->len && !edit->goes_on && !check_point(order, err))
        return false;
    if (edit->kind != EDIT_GROW)
        return true;
    edit->level = edit->level.kind == LEVEL_NONE ? order->scene->look.threshold_min : edit->level;
    if (edit->level.kind == LEVEL_NONE)
        return error_set(err, "growing needs a level: give one, such as 3sigma, or set threshold.min");
    edit->level_value = known_level(stage, order);
    return true;
}

static bool begin(void *context, struct stage *stage, const struct scene *scene, struct content *content,
                  struct error *err)
{
    struct order *order = context;
    order->scene = scene;
    order->content = content;
    if (order->editor->batch == order)
        order->editor->batch = NULL;
    return !order->edit || begin_edit(order, stage, err);
}

static bool work(void *context, struct error *err)
{
    struct order *order = context;
    struct mask_editing *editing = &order->editor->editing;
    if (order->edit)
        return order->has_worked = mask_edit_run(editing, order->edit, order->scene, order->content, err);
    struct mask *mask = content_mask(order->content);
    bool ok = editing->mask == mask || mask_editing_end(editing, err);
    /* It may have been loaded ahead, before the latest edits were made on another copy of it. */
    if (mask)
        mask_resume(mask);
    return ok;
}

/* An edit that cannot be seen would look like a failure. */
static void reveal_mask(struct stage *stage, const struct order *order)
{
    struct scene scene = stage->scene;
    scene.look.mask = MASK_OUTLINE;
    if (stage->scene.look.mask == MASK_OFF && order->scene->look.mask == MASK_OFF && stage->content == order->content &&
        order->edit->kind <= EDIT_GROW)
        stage_edit(stage, &scene);
}

static json_t *finish(void *context, struct stage *stage)
{
    const struct order *order = context;
    const struct mask_edit *edit = order->edit;
    if (!edit)
        return NULL;
    reveal_mask(stage, order);
    json_t *reply =
        json_pack("{ss so sI}", "edit", edit->what, "source", edit->source ? json_integer(edit->source) : json_null(),
                  "voxels", (json_int_t)edit->voxels);
    if (edit->kind == EDIT_GROW)
        json_object_set_new(reply, "level", number_json(edit->level_value));
    return reply;
}

static void destroy(void *context)
{
    struct order *order = context;
    struct editor *editor = order->editor;
    if (editor->batch == order)
        editor->batch = NULL;
    /* The rest of the stroke would only fail in the same way. */
    if (order->edit && order->edit->goes_on && !order->has_worked && editor->stroke == STROKE_GOING)
        editor->stroke = STROKE_SPENT;
    g_clear_pointer(&order->edit, mask_edit_destroy);
    g_free(order);
}

static bool submit(struct stage *stage, uint64_t ticket, struct mask_edit *edit, struct error *err)
{
    struct order *order = g_memdup2(&(struct order){.editor = stage->editor, .edit = edit}, sizeof *order);
    order->aimed_at = edit && edit->is_approximate ? stage->editor->shown : NULL;
    stage->editor->batch = edit && edit->goes_on ? order : NULL;
    return tasks_errand(
        stage, ticket,
        &(struct errand){.begin = begin, .work = work, .finish = finish, .destroy = destroy, .context = order}, err);
}

bool editor_submit(struct stage *stage, uint64_t ticket, struct mask_edit *edit, struct error *err)
{
    stage->editor->has_edited = true;
    return submit(stage, ticket, edit, err);
}

static void submit_stroke(struct stage *stage, const vec3 *point)
{
    struct mask_edit *edit = mask_edit_create(stage->editor->stroke_kind);
    edit->radius = stage->scene.brush_radius;
    edit->is_flat = scene_brush_is_flat(&stage->scene);
    edit->is_approximate = true;
    edit->goes_on = point && edit->kind != EDIT_GROW;
    g_array_append_vals(edit->points, point, point != NULL);
    struct error err;
    if (!editor_submit(stage, 0, edit, &err))
        stage_tell(stage, err.message);
}

/* With its middle elsewhere, a stroke would choose its source in empty space. */
static bool is_in_cube(const struct stage *stage, vec3 point)
{
    return cursor_voxel(point.at, stage->content->layers[ROLE_FIRST]->cube, (int[3]){0});
}

void editor_drag(struct stage *stage, vec3 point)
{
    struct editor *editor = stage->editor;
    vec3 voxel = vec3_of(floor(point.x + 0.5), floor(point.y + 0.5), floor(point.z + 0.5));
    enum hand_tool tool = stage->scene.hands_tool;
    if (!hand_tool_edits(tool) || unattended_is_on(stage) || !stage->content || editor->stroke == STROKE_SPENT)
        return;
    if (editor->stroke == STROKE_NONE) {
        if (!is_in_cube(stage, voxel))
            return;
        editor->stroke_kind = tool == HAND_TOOL_PAINT ? EDIT_PAINT : tool == HAND_TOOL_ERASE ? EDIT_ERASE : EDIT_GROW;
        editor->stroke = tool == HAND_TOOL_GROW ? STROKE_SPENT : STROKE_GOING;
    } else if (!(vec3_length(vec3_sub(voxel, editor->last_voxel)) > 0)) {
        return;
    }
    editor->last_voxel = voxel;
    if (editor->batch)
        g_array_append_val(editor->batch->edit->points, voxel);
    else
        submit_stroke(stage, &voxel);
}

bool editor_is_in_stroke(const struct editor *editor)
{
    return editor->stroke != STROKE_NONE;
}

void editor_lift(struct stage *stage)
{
    if (stage->editor->stroke == STROKE_GOING)
        submit_stroke(stage, NULL);
    stage->editor->stroke = STROKE_NONE;
}

void editor_advance(struct stage *stage)
{
    struct editor *editor = stage->editor;
    struct mask *mask = stage->content ? content_mask(stage->content) : NULL;
    if (mask == editor->shown)
        return;
    mask_unref(editor->shown);
    editor->shown = mask ? mask_ref(mask) : NULL;
    if (editor->stroke == STROKE_GOING)
        editor->stroke = STROKE_SPENT;
    struct error err;
    if (editor->has_edited && !submit(stage, 0, NULL, &err))
        stage_tell(stage, err.message);
}

json_t *editor_report(const struct content *content, json_t *notes)
{
    struct mask *mask = content_mask(content);
    if (!mask)
        return json_null();
    struct mask_state state = mask_state(mask);
    size_t count;
    labels_sources(state.labels, &count);
    labels_unref(state.labels);
    g_autofree char *trouble =
        state.trouble ? g_strconcat("not all edits of the mask could be restored: ", state.trouble, NULL) : NULL;
    if (trouble)
        json_array_append_new(notes, text_json(trouble));
    if (state.undoable)
        json_array_append_new(notes, json_sprintf("the mask has %d edit%s; save-mask writes a copy with them",
                                                  state.undoable, state.undoable == 1 ? "" : "s"));
    if (!content->layers[ROLE_MASK] && state.revision == 0)
        return json_null();
    return json_pack("{sI si si so}", "sources", (json_int_t)count, "edits", state.undoable, "undone", state.redoable,
                     "journal", text_json(mask_journal_path(mask)));
}

#include "show/mask_edit.h"

#include "base/floats.h"
#include "cube/mask/grow.h"
#include "cube/mask/spans.h"
#include "cube/smooth.h"
#include "scene/look.h"
#include "scene/tone.h"

#define ID "%" G_GINT64_FORMAT

/* How far from the bounds of the source in hand a stroke may begin and still add to it. */
enum { HAND_REACH_VOXELS = 10 };

static const char *const NAMES[] = {"paint", "erase", "grow", "merge", "delete", "revert"};

/* One edit, and all that it draws on. */
struct work {
    struct mask_editing *editing;
    struct mask_edit *edit;
    const struct scene *scene;
    const struct content *content;
    struct mask_state state;
};

struct mask_edit *mask_edit_create(enum edit_kind kind)
{
    struct mask_edit *edit = g_new(struct mask_edit, 1);
    *edit = (struct mask_edit){kind, g_array_new(false, false, sizeof(vec3)),
                               g_array_new(false, false, sizeof(int64_t)), .level_value = NAN};
    return edit;
}

void mask_edit_destroy(struct mask_edit *edit)
{
    g_array_unref(edit->points);
    g_array_unref(edit->ids);
    g_free(edit);
}

bool mask_id_parse(const char *text, int64_t *id)
{
    return g_ascii_string_to_signed(text, 10, 1, G_MAXINT64, id, NULL);
}

static void find_voxel(vec3 point, int voxel[3])
{
    for (int axis = 0; axis < 3; axis++)
        voxel[axis] = (int)floor(CLAMP(point.at[axis], -1e9, 1e9) + 0.5);
}

static bool choose_new_id(const struct work *work, int64_t *id, struct error *err)
{
    const struct catalogue *catalogue = work->content->catalogue;
    int64_t highest = work->state.highest_id;
    for (int row = 0; catalogue && row < catalogue->count; row++)
        highest = MAX(highest, catalogue->rows[row].id);
    if (highest == G_MAXINT64)
        return error_set(err, "no id is left above " ID "; set brush.source to one that is unused", highest);
    *id = highest + 1;
    return true;
}

static int64_t source_in_hand(const struct work *work)
{
    int64_t id = 0;
    mask_id_parse(work->scene->source, &id);
    return content_mask_id(work->content, work->state.labels, id);
}

static int64_t source_in_hand_near(const struct work *work, const int voxel[3])
{
    const struct label_source *source = labels_find(work->state.labels, source_in_hand(work));
    if (!source)
        return 0;
    struct region near = region_grow(&source->bounds, HAND_REACH_VOXELS, labels_shape(work->state.labels));
    near = region_overlap(&near, &(struct region){{voxel[0], voxel[1], voxel[2]}, {1, 1, 1}});
    return region_voxels(&near) ? source->id : 0;
}

/* The nearest source that a dab at the point would overlap or adjoin, or 0. */
static int64_t source_touched(const struct work *work, vec3 point)
{
    g_autoptr(GArray) dab = spans_create();
    spans_add_stroke(dab, &(struct brush){work->edit->radius + 1, work->edit->is_flat, 0}, point, point,
                     labels_shape(work->state.labels));
    int64_t nearest = 0;
    double least = INFINITY;
    for (guint i = 0; i < dab->len; i++) {
        const struct label_span *span = &g_array_index(dab, struct label_span, i);
        for (int x = span->run.x; x < span->run.x + span->run.length; x++) {
            double distance = vec3_length(vec3_sub(vec3_of(x, span->y, span->z), point));
            int64_t id = distance < least ? labels_at(work->state.labels, (int[]){x, span->y, span->z}) : 0;
            nearest = id ? id : nearest;
            least = id ? distance : least;
        }
    }
    return nearest;
}

static bool choose_id(const struct work *work, vec3 point, int64_t *id, struct error *err)
{
    const char *wanted = work->scene->brush_source;
    if (g_ascii_strcasecmp(wanted, "new") == 0)
        return choose_new_id(work, id, err);
    if (*wanted)
        return mask_id_parse(wanted, id) ||
               error_set(err, "brush.source is auto, new or an id from 1 up, and not '%s'", wanted);
    int voxel[3];
    find_voxel(point, voxel);
    *id = labels_at(work->state.labels, voxel);
    if (!*id && work->edit->kind == EDIT_PAINT)
        *id = source_in_hand_near(work, voxel);
    if (!*id && work->edit->kind == EDIT_PAINT)
        *id = source_touched(work, point);
    return *id || choose_new_id(work, id, err);
}

static GArray *sweep_brush(const struct work *work, struct error *err)
{
    struct mask_editing *editing = work->editing;
    struct mask_edit *edit = work->edit;
    if (!editing->is_in_stroke && edit->points->len) {
        editing->stroke_kind = edit->kind;
        editing->stroke_end = g_array_index(edit->points, vec3, 0);
        editing->stroke_id = 0;
        if (edit->kind == EDIT_PAINT && !choose_id(work, editing->stroke_end, &editing->stroke_id, err))
            return NULL;
    }
    editing->is_in_stroke = edit->goes_on;
    edit->source = editing->stroke_id;
    GArray *spans = spans_create();
    for (guint i = 0; i < edit->points->len; i++) {
        vec3 point = g_array_index(edit->points, vec3, i);
        spans_add_stroke(spans, &(struct brush){edit->radius, edit->is_flat, edit->source}, editing->stroke_end, point,
                         labels_shape(work->state.labels));
        spans_tidy(spans);
        editing->stroke_end = point;
    }
    return spans;
}

static bool measure_level(const struct grow_desc *growth, struct mask_edit *edit, struct error *err)
{
    struct distribution *distribution;
    if (!field_load(&(struct field_desc){.cube = growth->cube}, NULL, &distribution, err))
        return false;
    struct distribution *negated = growth->sign < 0 ? distribution_negate(distribution) : NULL;
    edit->level_value = tone_lower_threshold(edit->level, negated ? negated : distribution);
    distribution_destroy(negated);
    distribution_destroy(distribution);
    return true;
}

static bool move_seed_to_peak(struct grow_desc *growth, struct error *err)
{
    const int *seed = growth->seed;
    struct region near =
        region_grow(&(struct region){{seed[0], seed[1], seed[2]}, {1, 1, 1}}, BRUSH_SEED_REACH, growth->cube->shape);
    g_autofree float *values = g_new(float, region_voxels(&near));
    if (!cube_read(growth->cube, &near, values, err))
        return false;
    double highest = -INFINITY;
    for (int i = 0; i < (int)region_voxels(&near); i++) {
        if (!(growth->sign * values[i] > highest))
            continue;
        highest = growth->sign * values[i];
        for (int axis = 0, rest = i; axis < 3; rest /= near.size[axis++])
            growth->seed[axis] = near.start[axis] + rest % near.size[axis];
    }
    return true;
}

static bool aim_growth(const struct work *work, struct grow_desc *growth, struct error *err)
{
    struct mask_edit *edit = work->edit;
    const int *seed = growth->seed;
    if ((edit->is_approximate && !move_seed_to_peak(growth, err)) ||
        (isnan(edit->level_value) && !measure_level(growth, edit, err)) ||
        !choose_id(work, vec3_of(seed[0], seed[1], seed[2]), &edit->source, err))
        return false;
    growth->id = edit->source;
    /* Rounded as the voxels are, so that one that equals it passes. */
    growth->level = floats_narrow(edit->level_value);
    return true;
}

/* It goes by what is on display: the cube as smoothed, with the look's signal. */
static GArray *grow(const struct work *work, struct error *err)
{
    const struct look *look = &work->scene->look;
    int taps[3];
    look_gaussian_taps(look, taps);
    struct cube *smoothed = cube_smooth_gaussian(work->content->layers[ROLE_FIRST]->cube, taps);
    struct grow_desc growth = {smoothed, work->state.labels, .sign = look_sign(look)};
    find_voxel(g_array_index(work->edit->points, vec3, 0), growth.seed);
    GArray *spans = aim_growth(work, &growth, err) ? grow_spans(&growth, err) : NULL;
    cube_unref(smoothed);
    return spans;
}

static bool add_source_at_point(const struct work *work, struct error *err)
{
    int voxel[3];
    find_voxel(g_array_index(work->edit->points, vec3, 0), voxel);
    int64_t id = labels_at(work->state.labels, voxel);
    g_array_append_val(work->edit->ids, id);
    return (id && id != source_in_hand(work)) ||
           error_set(err, "put the cursor on the source that is to join the one in hand, or give ids");
}

static GArray *relabel(const struct work *work, struct error *err)
{
    struct mask_edit *edit = work->edit;
    if (edit->points->len && !add_source_at_point(work, err))
        return NULL;
    if (edit->ids->len < (edit->kind == EDIT_MERGE ? 2 : 1))
        g_array_prepend_vals(edit->ids, &(int64_t){source_in_hand(work)}, 1);
    const int64_t *ids = &g_array_index(edit->ids, int64_t, 0);
    for (guint i = 0; i < edit->ids->len; i++) {
        if (labels_find(work->state.labels, ids[i]))
            continue;
        if (ids[i])
            error_set(err, "the mask has no source " ID, ids[i]);
        else
            error_set(err, "no source of the mask is in hand; give an id");
        return NULL;
    }
    edit->source = edit->kind == EDIT_MERGE ? ids[0] : 0;
    return spans_of_sources(work->state.labels, ids, edit->ids->len, edit->source);
}

static GArray *find_spans(const struct work *work, struct error *err)
{
    enum edit_kind kind = work->edit->kind;
    if (kind == EDIT_REVERT)
        return spans_between(work->state.labels, mask_original(work->editing->mask));
    return (kind <= EDIT_ERASE ? sweep_brush : kind == EDIT_GROW ? grow : relabel)(work, err);
}

static bool change(const struct work *work, struct error *err)
{
    struct mask *mask = work->editing->mask;
    struct mask_edit *edit = work->edit;
    if (edit->kind >= EDIT_UNDO) {
        edit->what = (edit->kind == EDIT_UNDO ? mask_undo : mask_redo)(mask, &edit->voxels, err);
        return edit->what != NULL;
    }
    g_autoptr(GArray) spans = find_spans(work, err);
    if (!spans)
        return false;
    mask_sketch(mask, spans);
    edit->what = NAMES[edit->kind];
    return edit->goes_on || mask_commit(mask, edit->what, &edit->voxels, err);
}

static bool end_stroke(struct mask_editing *editing, struct error *err)
{
    bool was_in_stroke = editing->is_in_stroke;
    editing->is_in_stroke = false;
    return !was_in_stroke || mask_commit(editing->mask, NAMES[editing->stroke_kind], &(int64_t){0}, err);
}

bool mask_editing_end(struct mask_editing *editing, struct error *err)
{
    bool ok = end_stroke(editing, err);
    if (editing->mask)
        mask_close(editing->mask);
    g_clear_pointer(&editing->mask, mask_unref);
    return ok;
}

/* A stroke ends with an edit that has no points. */
static bool continues_stroke(const struct mask_editing *editing, const struct mask_edit *edit)
{
    return edit->kind == editing->stroke_kind && (edit->goes_on || !edit->points->len);
}

bool mask_edit_run(struct mask_editing *editing, struct mask_edit *edit, const struct scene *scene,
                   const struct content *content, struct error *err)
{
    struct mask *mask = content_mask(content);
    if (!(editing->mask != mask ? mask_editing_end(editing, err)
                                : continues_stroke(editing, edit) || end_stroke(editing, err)))
        return false;
    editing->mask = editing->mask ? editing->mask : mask_ref(mask);
    if (!mask_open(mask, err))
        return error_prefix(err, "the mask cannot be edited");
    struct work work = {editing, edit, scene, content, mask_state(mask)};
    bool ok = change(&work, err);
    labels_unref(work.state.labels);
    return ok;
}

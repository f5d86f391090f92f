#include "render/volume/boxes.h"

enum { CLASSIFIED_PER_SLICE = 1 << 20, TIGHTENED_PER_SLICE = 1 << 15 };

static const double MOST_OCCUPIED = 0.8;

struct totals {
    GLuint count, whole_count, bulk;
};

static bool criteria_equal(struct box_criteria a, struct box_criteria b)
{
    return a.sign == b.sign && a.min == b.min && a.max == b.max && a.is_nearest == b.is_nearest;
}

struct boxes *boxes_acquire(struct volume *volume, struct box_criteria criteria)
{
    GPtrArray *in_use = volume->renderer->boxes;
    for (guint i = 0; i < in_use->len; i++) {
        struct boxes *boxes = in_use->pdata[i];
        if (boxes->volume == volume && criteria_equal(boxes->criteria, criteria))
            return g_rc_box_acquire(boxes);
    }
    struct boxes *boxes = g_rc_box_new0(struct boxes);
    boxes->volume = volume_ref(volume);
    boxes->criteria = criteria;
    boxes->lists = g_new0(struct box_list, (size_t)volume->brick_count);
    g_ptr_array_add(in_use, boxes);
    return boxes;
}

static void clear_boxes(void *pointer)
{
    struct boxes *boxes = pointer;
    g_ptr_array_remove_fast(boxes->volume->renderer->boxes, boxes);
    for (int i = 0; i < boxes->volume->brick_count; i++)
        gl_array_clear(&boxes->lists[i].boxes);
    g_free(boxes->lists);
    gl_array_clear(&boxes->totals);
    volume_release(boxes->volume);
}

void boxes_release(struct boxes *boxes)
{
    if (boxes)
        g_rc_box_release_full(boxes, clear_boxes);
}

static struct totals read_totals(const struct boxes *boxes)
{
    struct totals totals;
    glGetNamedBufferSubData(boxes->totals.buffer, 0, sizeof totals, &totals);
    return totals;
}

static void sweep(struct boxes *boxes, const struct box_list *list, int total, int most)
{
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 2, (GLuint[]){list->boxes.buffer, boxes->totals.buffer});
    gl_sweep(&boxes->cursor.item, total, most);
}

static void clear_totals(const struct boxes *boxes)
{
    glClearNamedBufferData(boxes->totals.buffer, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

/* Goes over the blocks twice: to count those that are occupied, and then to list them. */
static enum step classify(struct boxes *boxes, const struct brick *brick, struct box_list *list, struct error *err)
{
    if (!boxes->totals.buffer && !gl_array_create(&boxes->totals, GL_R32UI, sizeof(struct totals), err))
        return STEP_FAILED;
    if (boxes->cursor.item == 0)
        clear_totals(boxes);
    STEP_THROUGH(shader_try(boxes->volume->renderer->shaders, "classify.comp", "", err));
    const struct box_criteria *criteria = &boxes->criteria;
    gl_set_vec2("thresholds", criteria->sign > 0 ? criteria->min : -criteria->max,
                criteria->sign > 0 ? criteria->max : -criteria->min);
    gl_set_int("capacity", list->count);
    glBindTextureUnit(0, brick->ranges.texture);
    int total = brick_block_count(brick);
    sweep(boxes, list, total, CLASSIFIED_PER_SLICE);
    if (boxes->cursor.item < total)
        return STEP_WORKED;

    boxes->is_tightening = list->boxes.buffer != 0;
    list->count = (int)read_totals(boxes).count;
    if (list->count > ceil(total * MOST_OCCUPIED))
        return brick_cursor_step(&boxes->cursor, total);
    boxes->cursor.item = 0;
    size_t bytes = (size_t)MAX(list->count, 1) * 4 * sizeof(GLuint);
    return boxes->is_tightening || gl_array_create(&list->boxes, GL_RGBA32UI, bytes, err) ? STEP_WORKED : STEP_FAILED;
}

static enum step tighten(struct boxes *boxes, const struct brick *brick, struct box_list *list, struct error *err)
{
    STEP_THROUGH(volume_use_blocks(boxes->volume, brick, "tighten.comp", err));
    gl_set_float("sign_of_signal", boxes->criteria.sign);
    gl_set_float("threshold", MAX(boxes->criteria.min, -half_to_float(HALF_MAX)));
    gl_set_float("least_reach", boxes->criteria.is_nearest ? 0.5 : 0);
    sweep(boxes, list, list->count, TIGHTENED_PER_SLICE);
    if (boxes->cursor.item == list->count) {
        struct totals totals = read_totals(boxes);
        list->solid = (double)totals.whole_count / brick_block_count(brick);
        list->scattered = totals.bulk / ((double)brick_block_count(brick) * BLOCK * BLOCK * BLOCK);
        boxes->is_tightening = false;
    }
    return brick_cursor_step(&boxes->cursor, list->count);
}

enum step boxes_advance(struct boxes *boxes, struct error *err)
{
    STEP_THROUGH(volume_find_ranges(boxes->volume, err));
    int index = boxes->cursor.brick;
    if (index == boxes->volume->brick_count)
        return STEP_DONE;
    return (boxes->is_tightening ? tighten : classify)(boxes, &boxes->volume->bricks[index], &boxes->lists[index], err);
}

#include "console/undo.h"

#include "base/clock.h"
#include "console/connection.h"
#include "console/tables.h"

enum { MAX_STEPS = 200 };
static const double ONE_GESTURE_S = 0.7;

static void drop_steps(GQueue *steps)
{
    g_queue_clear_full(steps, (GDestroyNotify)json_decref);
}

void undo_end_gesture(struct undo *undo)
{
    undo->changed_s = 0;
}

void undo_forget(struct undo *undo)
{
    drop_steps(&undo->done);
    drop_steps(&undo->undone);
}

void undo_clear(struct undo *undo)
{
    undo_forget(undo);
    g_clear_pointer(&undo->settings, json_decref);
}

/* Undoing a look must never light up a room that was darkened on purpose. */
static json_t *values_replaced(json_t *before, const json_t *after)
{
    json_t *replaced = json_object(), *value;
    const char *name;
    json_object_foreach (before, name, value)
        if (!json_equal(value, json_object_get(after, name)) && !setting_is_house_control(name))
            json_object_set(replaced, name, value);
    return replaced;
}

static bool continues(json_t *last, json_t *step, const json_t *tables)
{
    const char *earlier = json_object_iter_key(json_object_iter(last)), *name;
    json_t *value;
    json_object_foreach (step, name, value) {
        bool same_flight = g_str_has_prefix(name, "camera.") && g_str_has_prefix(earlier, "camera.");
        if (g_str_equal(value_string(tables_setting(tables, name), "type"), "choice") ||
            !(same_flight || json_object_get(last, name)))
            return false;
    }
    return true;
}

void undo_note(struct undo *undo, json_t *settings, const json_t *tables)
{
    json_auto_t *before = g_steal_pointer(&undo->settings);
    json_auto_t *step = values_replaced(before, settings);
    undo->settings = json_copy(settings);
    if (json_object_size(step) == 0)
        return;
    json_t *last = g_queue_peek_tail(&undo->done);
    if (last && clock_now_s() - undo->changed_s < ONE_GESTURE_S && continues(last, step, tables))
        json_object_update_missing(last, step);
    else
        g_queue_push_tail(&undo->done, json_incref(step));
    if (undo->done.length > MAX_STEPS)
        json_decref(g_queue_pop_head(&undo->done));
    drop_steps(&undo->undone);
    undo->changed_s = clock_now_s();
}

void undo_note_one(struct undo *undo, const char *name, json_t *value, const json_t *tables)
{
    json_auto_t *settings = json_copy(undo->settings);
    if (json_object_set(settings, name, value) == 0)
        undo_note(undo, settings, tables);
}

json_t *undo_take(struct undo *undo, bool again)
{
    json_t *step = g_queue_pop_tail(again ? &undo->undone : &undo->done);
    if (!step)
        return NULL;
    json_t *reverse = json_copy(step);
    json_object_update_existing(reverse, undo->settings);
    g_queue_push_tail(again ? &undo->done : &undo->undone, reverse);
    json_object_update(undo->settings, step);
    undo_end_gesture(undo);
    return step;
}

#include "console/model.h"

#include "base/clock.h"
#include "console/show.h"
#include "console/tables.h"

enum { MAX_ASKED = 500 };
static const double retry_s = 0.2, stall_s = 3, flash_s = 8;

static void message_free(void *message)
{
    g_free(((struct message *)message)->text);
    g_free(message);
}

void model_init(struct model *model, const char *socket_path)
{
    *model = (struct model){.socket_path = socket_path, .messages = g_ptr_array_new_with_free_func(message_free)};
}

static void disconnect(struct model *model)
{
    g_clear_pointer(&model->connection, connection_close);
    g_queue_clear_full(&model->asked, (GDestroyNotify)g_strfreev);
    json_t **known[] = {&model->tables,   &model->settings, &model->status, &model->histogram, &model->ramp,
                        &model->datasets, &model->show,     &model->shows,  &model->reading,   &model->card};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        g_clear_pointer(known[i], json_decref);
    undo_clear(&model->undo);
    model->undos_wanted = 0;
    model->restoring = 0;
}

void model_clear(struct model *model)
{
    disconnect(model);
    model_clear_flash(model);
    g_ptr_array_unref(model->messages);
    g_free(model->folder);
}

void model_send(struct model *model, char *const *words)
{
    if (!model->connection || model->asked.length >= MAX_ASKED) {
        model_flash(model, TONE_ERROR, "Not sent: no renderer is answering.");
        return;
    }
    char **sent = g_strdupv((char **)words);
    tables_make_files_absolute(model->tables, sent);
    connection_send(model->connection, sent);
    g_queue_push_tail(&model->asked, sent);
}

void model_step(struct model *model, const char *setting, int count)
{
    g_autofree char *steps = g_strdup_printf("%d", count);
    MODEL_SEND(model, "step", setting, steps);
}

bool model_awaits(const struct model *model, const char *command)
{
    for (const GList *link = model->asked.head; link; link = link->next)
        if (g_str_equal(*(char **)link->data, command))
            return true;
    return false;
}

static char *value_shown(const json_t *value)
{
    return json_is_number(value) ? g_strdup_printf("%.5g", json_number_value(value)) : value_text(value);
}

static void keep(json_t **place, json_t *value)
{
    json_decref(*place);
    *place = json_is_null(value) ? NULL : json_incref(value);
}

static bool awaits_change(const struct model *model)
{
    return model_awaits(model, "set") || model_awaits(model, "step") || model_awaits(model, "reset");
}

/* An event can overtake replies that wait behind a slow one, so it counts only once they are all in. */
static void note_settings(struct model *model)
{
    model->changed_s = clock_now_s();
    if (!model->restoring && model->settings && !awaits_change(model))
        undo_note(&model->undo, model->settings, model->tables);
}

static bool same_in(const json_t *a, const json_t *b, const char *key)
{
    return json_object_get(a, key) == json_object_get(b, key) ||
           json_equal(json_object_get(a, key), json_object_get(b, key));
}

static void take_status(struct model *model, json_t *status)
{
    json_auto_t *before = json_incref(model->status);
    const json_t *show_before = show_state(model);
    keep(&model->status, status);
    if (!same_in(show_before, show_state(model), "source") || !same_in(show_before, show_state(model), "revision"))
        MODEL_SEND(model, "show");
    /* What a show or another dataset did to the settings is not for undoing. */
    if (show_is_on_script(model) || show_flag(model, "panic") || !same_in(before, status, "source"))
        undo_forget(&model->undo);
    model->settings_lag = false;
    memmove(model->loads, model->loads + 1, sizeof model->loads - sizeof *model->loads);
    model->loads[LOAD_SAMPLES - 1] =
        value_flag(status, "idle") ? 0 : value_number(status, "frame_ms") / value_number(status, "period_ms");
}

static void take_event(struct model *model, const char *name, json_t *value)
{
    if (g_str_equal(name, "settings")) {
        keep(&model->settings, value);
        note_settings(model);
    } else if (g_str_equal(name, "status")) {
        take_status(model, value);
    } else if (g_str_equal(name, "histogram")) {
        keep(&model->histogram, value);
    } else if (g_str_equal(name, "reading")) {
        keep(&model->reading, value);
    } else if (g_str_equal(name, "card")) {
        keep(&model->card, value);
    } else if (g_str_equal(name, "ramp")) {
        keep(&model->ramp, value);
    } else if (g_str_equal(name, "message") && json_is_string(value)) {
        model_say(model, TONE_NEWS, "%s", json_string_value(value));
    }
}

static json_t *shows_among(const json_t *datasets)
{
    json_t *shows = json_array();
    for (size_t i = 0; i < json_array_size(datasets); i++)
        if (g_str_equal(value_string(json_array_get(datasets, i), "kind"), "show"))
            json_array_append(shows, json_array_get(datasets, i));
    return shows;
}

static void take_listing(struct model *model, const char *folder, json_t *datasets)
{
    keep(&model->datasets, datasets);
    if (!folder) {
        json_decref(model->shows);
        model->shows = shows_among(datasets);
    }
    model->listings += g_strcmp0(folder, model->folder) != 0;
    g_free(model->folder);
    model->folder = g_strdup(folder);
}

/* Events skip values that are soon replaced, but each is a step to undo. */
static void take_change(struct model *model, char **words, json_t *value)
{
    bool is_immediate = !json_is_null(value) && g_strv_length(words) <= 3;
    if (!is_immediate)
        undo_end_gesture(&model->undo);
    model->settings_lag |= !is_immediate || show_is_on_script(model);
    if (is_immediate && json_object_get(model->settings, words[1])) {
        json_object_set(model->settings, words[1], value);
        if (!model->restoring)
            undo_note_one(&model->undo, words[1], value, model->tables);
    }
}

static void take_value(struct model *model, char **words, json_t *value)
{
    if (command_changes_settings(words))
        take_change(model, words, value);
    if (g_str_equal(words[0], "describe")) {
        keep(&model->tables, value);
    } else if (g_str_equal(words[0], "show")) {
        keep(&model->show, value);
        model->show_revision++;
    } else if (g_str_equal(words[0], "datasets")) {
        take_listing(model, words[1], value);
    } else if (g_str_equal(words[0], "quit")) {
        model->quit_accepted = true;
    } else if (!model->restoring) {
        model_tell_answer(model, words, value);
    }
}

static void take_reply(struct model *model, const json_t *reply)
{
    g_auto(GStrv) words = g_queue_pop_head(&model->asked);
    json_t *value = json_object_get(reply, "value");
    if (reply_error(reply))
        model_say(model, TONE_ERROR, "%s", reply_error(reply));
    else if (words && value)
        take_value(model, words, value);
    if (words && command_changes_settings(words))
        note_settings(model);
    model->restoring -= model->restoring > 0;
    model->replies++;
}

static void try_to_connect(struct model *model)
{
    model->tried_s = model->heard_s = clock_now_s();
    model->connection = connection_open(model->socket_path, &model->absence);
    if (!model->connection)
        return;
    if (model->messages->len)
        model_say(model, TONE_REPLY, "Connected to the renderer.");
    MODEL_SEND(model, "describe");
    MODEL_SEND(model, "watch");
    MODEL_SEND(model, "datasets");
    if (model->folder)
        MODEL_SEND(model, "datasets", model->folder);
}

static void restore(struct model *model, json_t *values, const char *verb)
{
    g_autoptr(GString) report = g_string_new(verb);
    const char *name, *separator = ": ";
    json_t *value;
    json_object_foreach (values, name, value) {
        g_autofree char *text = value_text(value), *shown = value_shown(value);
        MODEL_SEND(model, "set", name, text);
        g_string_append_printf(report, "%s%s %s", separator, name, shown);
        separator = ", ";
    }
    if (json_object_size(values) > 3)
        g_string_printf(report, "%s: %zu settings", verb, json_object_size(values));
    model->restoring = model->asked.length;
    model_flash(model, TONE_REPLY, report->str);
}

static void undo_when_ready(struct model *model)
{
    while (model->undos_wanted && !model->settings_lag && !awaits_change(model)) {
        bool again = model->undos_wanted < 0;
        model->undos_wanted += again ? 1 : -1;
        json_auto_t *values = show_is_on_script(model) ? NULL : undo_take(&model->undo, again);
        if (values)
            restore(model, values, again ? "Redone" : "Undone");
        else
            model_flash(model, TONE_REPLY, again ? "Nothing to redo." : "Nothing to undo.");
    }
}

void model_undo(struct model *model, bool again)
{
    model->undos_wanted += again ? -1 : 1;
    undo_when_ready(model);
}

void model_update(struct model *model)
{
    if (clock_now_s() - model->flash.said_s > flash_s)
        model_clear_flash(model);
    if (!model->connection && clock_now_s() - model->tried_s >= retry_s)
        try_to_connect(model);
    if (!model->connection)
        return;
    bool alive = connection_transfer(model->connection);
    for (json_t *message; (message = connection_take(model->connection)); json_decref(message)) {
        model->heard_s = clock_now_s();
        if (json_object_get(message, "event"))
            take_event(model, value_string(message, "event"), json_object_get(message, "value"));
        else
            take_reply(model, message);
    }
    if (!alive) {
        disconnect(model);
        error_set(&model->absence, "the renderer has gone");
        model_say(model, TONE_NEWS, "The renderer has gone.");
    }
    undo_when_ready(model);
}

bool model_is_stalled(const struct model *model)
{
    return model->connection && clock_now_s() - model->heard_s > stall_s;
}

bool model_is_unattended(const struct model *model)
{
    return json_is_object(json_object_get(model->status, "unattended"));
}

char *model_setting(const struct model *model, const char *name)
{
    const json_t *value = json_object_get(model->settings, name);
    return value ? value_text(value) : g_strdup("");
}

char *model_setting_shown(const struct model *model, const char *name)
{
    const json_t *value = json_object_get(model->settings, name);
    return value ? value_shown(value) : g_strdup("");
}

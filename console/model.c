#include "console/model.h"

#include "base/clock.h"
#include "base/words.h"
#include "console/tables.h"

enum { MAX_MESSAGES = 200, MAX_MESSAGE_BYTES = 4000, MAX_ASKED = 500 };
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
    json_t **known[] = {&model->tables, &model->settings, &model->status, &model->histogram, &model->datasets};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        g_clear_pointer(known[i], json_decref);
}

void model_clear(struct model *model)
{
    disconnect(model);
    model_clear_flash(model);
    g_ptr_array_unref(model->messages);
    g_free(model->folder);
}

void model_clear_flash(struct model *model)
{
    g_clear_pointer(&model->flash.text, g_free);
}

/* Takes over `text`. */
static void flash(struct model *model, enum tone tone, char *text)
{
    model_clear_flash(model);
    model->flash.tone = tone;
    model->flash.text = text;
    model->flashed_s = clock_now_s();
}

void model_say(struct model *model, enum tone tone, const char *format, ...)
{
    char text[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    flash(model, tone, g_strdup(text));

    struct message *message = g_new(struct message, 1);
    *message = (struct message){.tone = tone, .text = g_strdup(text)};
    struct tm now;
    if (localtime_r(&(time_t){time(NULL)}, &now))
        strftime(message->time, sizeof message->time, "%T", &now);
    if (model->messages->len == MAX_MESSAGES)
        g_ptr_array_remove_index(model->messages, 0);
    g_ptr_array_add(model->messages, message);
}

void model_send(struct model *model, char *const *words)
{
    if (!model->connection || model->asked.length >= MAX_ASKED) {
        flash(model, TONE_ERROR, g_strdup("Not sent: no renderer is answering."));
        return;
    }
    char **sent = g_strdupv((char **)words);
    tables_make_files_absolute(model->tables, sent);
    connection_send(model->connection, sent);
    g_queue_push_tail(&model->asked, sent);
}

void model_send_line(struct model *model, const char *line)
{
    struct error err;
    g_auto(GStrv) words = words_split(line, &err);
    if (!words)
        model_say(model, TONE_ERROR, "%s", err.message);
    else if (words[0])
        model_send(model, words);
}

void model_step(struct model *model, const char *setting, int count)
{
    g_autofree char *steps = g_strdup_printf("%d", count);
    MODEL_SEND(model, "step", setting, steps);
}

static void keep(json_t **place, json_t *value)
{
    json_decref(*place);
    *place = json_is_null(value) ? NULL : json_incref(value);
}

static void take_event(struct model *model, const char *name, json_t *value)
{
    if (g_str_equal(name, "settings"))
        keep(&model->settings, value);
    else if (g_str_equal(name, "status"))
        keep(&model->status, value);
    else if (g_str_equal(name, "histogram"))
        keep(&model->histogram, value);
    else if (g_str_equal(name, "message") && json_is_string(value))
        model_say(model, TONE_NEWS, "%s", json_string_value(value));
}

static void take_listing(struct model *model, const char *folder, json_t *datasets)
{
    keep(&model->datasets, datasets);
    model->listings += g_strcmp0(folder, model->folder) != 0;
    g_free(model->folder);
    model->folder = g_strdup(folder);
}

static void show_answer(struct model *model, char **words, const json_t *value)
{
    g_autofree char *command = words_join(words);
    g_autofree char *text = json_is_null(value) ? g_strdup("done") : value_text(value);
    /* Keys change settings many times a second, which would bury the messages. */
    if (words[1] && tables_role(model->tables, words, 1) == WORD_SETTING && !json_is_null(value))
        flash(model, TONE_REPLY, g_strdup_printf("%s: %s", words[1], text));
    else
        model_say(model, TONE_REPLY, "%s: %s", json_is_null(value) ? command : words[0], text);
}

static void take_reply(struct model *model, const json_t *reply)
{
    g_auto(GStrv) words = g_queue_pop_head(&model->asked);
    json_t *value = json_object_get(reply, "value");
    if (reply_error(reply))
        model_say(model, TONE_ERROR, "%s", reply_error(reply));
    else if (!words || !value || g_str_equal(words[0], "watch"))
        return;
    else if (g_str_equal(words[0], "describe"))
        keep(&model->tables, value);
    else if (g_str_equal(words[0], "datasets"))
        take_listing(model, words[1], value);
    else if (g_str_equal(words[0], "quit"))
        model->quit_accepted = true;
    else
        show_answer(model, words, value);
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
    MODEL_SEND(model, "datasets", model->folder);
}

struct pollfd model_poll(const struct model *model)
{
    return model->connection ? connection_poll(model->connection) : (struct pollfd){.fd = -1};
}

void model_update(struct model *model)
{
    if (clock_now_s() - model->flashed_s > flash_s)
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
}

bool model_is_stalled(const struct model *model)
{
    return model->connection && clock_now_s() - model->heard_s > stall_s;
}

char *model_setting(const struct model *model, const char *name)
{
    const json_t *value = json_object_get(model->settings, name);
    return value ? value_text(value) : g_strdup("");
}

char *model_setting_shown(const struct model *model, const char *name)
{
    const json_t *value = json_object_get(model->settings, name);
    return json_is_number(value) ? g_strdup_printf("%.5g", json_number_value(value)) : model_setting(model, name);
}

/* What the console says: the list of messages, and the one that is flashed. */
#include "base/clock.h"
#include "base/words.h"
#include "console/model.h"
#include "console/tables.h"

enum { MAX_MESSAGES = 200, MAX_MESSAGE_BYTES = 4000 };

void model_clear_flash(struct model *model)
{
    g_clear_pointer(&model->flash.text, g_free);
}

void model_flash(struct model *model, enum tone tone, const char *text)
{
    model_clear_flash(model);
    model->flash = (struct message){.tone = tone, .text = g_strdup(text), .said_s = clock_now_s()};
}

/* The renderer tells every console of some refusals, so the one that asked hears twice. */
static bool repeats_last(const struct model *model, enum tone tone, const char *text)
{
    const struct message *last = model->messages->len ? model->messages->pdata[model->messages->len - 1] : NULL;
    return last && last->tone != tone && clock_now_s() - last->said_s < 1 && g_str_equal(last->text, text);
}

void model_say(struct model *model, enum tone tone, const char *format, ...)
{
    char text[MAX_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    model_flash(model, tone, text);
    if (repeats_last(model, tone, text)) {
        model->unread -= tone == TONE_ERROR && model->unread;
        return;
    }
    model->unread += tone == TONE_NEWS;

    struct message *message = g_new(struct message, 1);
    *message = (struct message){.tone = tone, .text = g_strdup(text), .said_s = clock_now_s()};
    struct tm now;
    if (localtime_r(&(time_t){time(NULL)}, &now))
        strftime(message->time, sizeof message->time, "%T", &now);
    if (model->messages->len == MAX_MESSAGES)
        g_ptr_array_remove_index(model->messages, 0);
    g_ptr_array_add(model->messages, message);
}

static char *describe_verdict(char **words)
{
    bool is_named = g_strv_length(words) >= 4 && g_str_equal(words[2], "for");
    return g_strdup_printf("Saved: %s%s%s", is_named ? words[3] : "", is_named ? " is " : "",
                           g_str_equal(words[1], "none")   ? "undecided"
                           : g_str_equal(words[1], "edit") ? "to be edited"
                                                           : words[1]);
}

void model_tell_answer(struct model *model, char **words, const json_t *value)
{
    /* What these do is plain to see. */
    static const char *const silent[] = {"go",     "back",       "cue",    "pause", "rejoin", "blackout",
                                         "panic",  "unattended", "watch",  "point", "next",   "previous",
                                         "source", "sort",       "filter", "field", NULL};
    if (g_strv_contains(silent, words[0]))
        return;
    g_autofree char *command = words_join(words), *brief = NULL;
    g_autofree char *text = json_is_null(value) ? g_strdup("done") : value_text(value);
    /* Keys change settings many times a second, and give verdicts by the hundred, which would bury the messages. */
    if (words[1] && tables_role(model->tables, words, 1) == WORD_SETTING && !json_is_null(value))
        brief = g_strdup_printf("%s: %s", words[1], text);
    else if (words[1] && (g_str_equal(words[0], "verdict") || g_str_equal(words[0], "judge")))
        brief = describe_verdict(words);
    else if (g_str_equal(words[0], "note"))
        brief = g_strdup("The note is saved.");
    if (brief)
        model_flash(model, TONE_REPLY, brief);
    else if (g_str_equal(words[0], "record"))
        model_say(model, TONE_REPLY, "Recorded as cue %d of %s", value_integer(value, "cue"),
                  value_string(value, "file"));
    else
        model_say(model, TONE_REPLY, "%s: %s", json_is_null(value) ? command : words[0], text);
}

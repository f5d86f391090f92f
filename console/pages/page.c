#include "console/pages/page.h"

#include "base/words.h"
#include "console/show.h"

void page_send(struct page_context context, char *const *words)
{
    if (g_str_equal(words[0], "quit"))
        question_ask(context.question, "End the renderer?",
                     show_state(context.model) ? "The show will end, and the picture will close."
                                               : "The picture will close.",
                     words);
    else if (g_str_equal(words[0], "unattended") && !words[1] && !model_is_unattended(context.model))
        question_ask(context.question, "Leave the exhibit unattended?",
                     "It will play by itself, and visitors can take the controls.",
                     (char *[]){"unattended", "on", NULL});
    else if (!show_is_ended_by(context.model, words))
        model_send(context.model, words);
    else if (g_str_equal(words[0], "end"))
        question_ask(context.question, "End the show?", "The picture stays, but your place in the show is lost.",
                     words);
    else
        question_ask(context.question, "End the show?", "Starting another show loses your place in this one.", words);
}

void page_edit_setting(struct page_context context, const char *name)
{
    g_autofree char *value = model_setting(context.model, name);
    g_autofree char *line = words_join((char *[]){"set", (char *)name, value, NULL});
    prompt_open(context.prompt, line);
}

enum style page_message_style(enum tone tone)
{
    return tone == TONE_ERROR ? STYLE_ERROR : tone == TONE_NEWS ? STYLE_WARNING : STYLE_PLAIN;
}

#include "console/pages/page.h"

#include "base/words.h"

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

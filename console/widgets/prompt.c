#include "console/widgets/prompt.h"

#include "console/tables.h"
#include "console/widgets/completion.h"
#include "console/widgets/setting_help.h"

#include <string.h>

enum { MAX_HISTORY = 500, MAX_CANDIDATE_ROWS = 4 };

void prompt_init(struct prompt *prompt)
{
    *prompt = (struct prompt){.editor.text = g_string_new(NULL), .history = g_ptr_array_new_with_free_func(g_free)};
}

void prompt_clear(struct prompt *prompt)
{
    g_string_free(prompt->editor.text, true);
    g_ptr_array_unref(prompt->history);
    g_strfreev(prompt->command);
    g_free(prompt->last_answer);
}

void prompt_open(struct prompt *prompt, const char *text)
{
    prompt->open = true;
    prompt->listing_files = false;
    g_clear_pointer(&prompt->command, g_strfreev);
    editor_set(&prompt->editor, text);
    if (prompt->history->len == MAX_HISTORY)
        g_ptr_array_remove_index(prompt->history, 0);
    prompt->recalled = prompt->history->len;
    g_ptr_array_add(prompt->history, g_strdup(""));
}

void prompt_ask(struct prompt *prompt, const char *question, char *const *command, const char *text)
{
    prompt->open = true;
    prompt->question = question;
    g_strfreev(prompt->command);
    prompt->command = g_strdupv((char **)command);
    editor_set(&prompt->editor, text);
}

static void store_line(struct prompt *prompt)
{
    void **newest = &prompt->history->pdata[prompt->history->len - 1];
    g_free(*newest);
    *newest = g_strdup(prompt->editor.text->str);
}

static void close_prompt(struct prompt *prompt, bool entered)
{
    GPtrArray *history = prompt->history;
    const char *line = prompt->editor.text->str;
    bool repeated = history->len > 1 && g_str_equal(line, history->pdata[history->len - 2]);
    if (entered && *line && !repeated)
        store_line(prompt);
    else
        g_ptr_array_remove_index(history, history->len - 1);
    prompt->open = false;
}

static void recall(struct prompt *prompt, bool older)
{
    unsigned newest = prompt->history->len - 1;
    if (prompt->recalled == (older ? 0 : newest))
        return;
    if (prompt->recalled == newest)
        store_line(prompt);
    prompt->recalled = older ? prompt->recalled - 1 : prompt->recalled + 1;
    editor_set(&prompt->editor, prompt->history->pdata[prompt->recalled]);
}

static struct completion complete_at_cursor(const struct prompt *prompt, const json_t *tables)
{
    g_autofree char *before = g_strndup(prompt->editor.text->str, prompt->editor.cursor);
    return completion_find(tables, before, prompt->listing_files);
}

static void complete(struct prompt *prompt, const json_t *tables)
{
    struct completion completion = complete_at_cursor(prompt, tables);
    g_autofree char *text = completion_text(&completion);
    if (text)
        editor_replace(&prompt->editor, completion.start, text);
    completion_clear(&completion);
}

static const char *take_answer(struct prompt *prompt, struct input input)
{
    prompt->open = input.key != PRESS_ENTER && input.key != PRESS_ESCAPE && input.key != CONTROL('C');
    if (input.key == PRESS_UP && prompt->last_answer)
        editor_set(&prompt->editor, prompt->last_answer);
    else if (prompt->open)
        editor_handle(&prompt->editor, input);
    if (input.key != PRESS_ENTER)
        return NULL;
    g_free(prompt->last_answer);
    return prompt->last_answer = g_strdup(prompt->editor.text->str);
}

const char *prompt_handle(struct prompt *prompt, const json_t *tables, struct input input)
{
    if (prompt->command)
        return take_answer(prompt, input);
    int key = input.key;
    prompt->listing_files = key == PRESS_TAB;
    if (key == PRESS_ENTER || key == PRESS_ESCAPE || key == CONTROL('C') ||
        (key == PRESS_BACKSPACE && prompt->editor.text->len == 0))
        close_prompt(prompt, key == PRESS_ENTER);
    else if (key == PRESS_UP || key == PRESS_DOWN)
        recall(prompt, key == PRESS_UP);
    else if (key == PRESS_TAB)
        complete(prompt, tables);
    else
        editor_handle(&prompt->editor, input);
    return key == PRESS_ENTER ? prompt->editor.text->str : NULL;
}

/* The last part of a path. */
static const char *short_name(const char *candidate)
{
    const char *slash = *candidate ? memrchr(candidate, '/', strlen(candidate) - 1) : NULL;
    return slash ? slash + 1 : candidate;
}

static void draw_candidates(const GPtrArray *candidates, struct area *above)
{
    int count = (int)candidates->len, pitch = 1;
    for (int i = 0; i < count; i++) {
        int width = area_measure(*above, short_name(candidates->pdata[i])) + 2;
        pitch = MAX(pitch, width);
    }
    pitch = MIN(pitch, MAX(above->width / 2 - 1, 1));
    int columns = MAX((above->width - 1) / pitch, 1);
    struct area grid = area_take_bottom(above, MIN((count + columns - 1) / columns, MAX_CANDIDATE_ROWS));
    area_fill(grid, STYLE_PLAIN, " ");
    int places = columns * grid.height;
    for (int i = 0; i < MIN(count, places); i++) {
        struct area cell = area_part(grid, 1 + i % columns * pitch, i / columns, pitch - 1, 1);
        if (i == places - 1 && count > places)
            area_printf(cell, 0, 0, STYLE_FAINT, "+%d more", count - i);
        else
            area_text(cell, 0, 0, STYLE_KEY, short_name(candidates->pdata[i]));
    }
}

/* About the setting that the line names, or else about its command. The caller frees it. */
static char *advice(const json_t *tables, char *const *words)
{
    const json_t *command = words[0] ? tables_command(tables, words[0]) : NULL;
    if (!command)
        return g_strdup("Commands");
    const json_t *setting = words[1] ? tables_setting(tables, words[1]) : NULL;
    if (!setting)
        return g_strdup_printf("%s: %s", value_string(command, "usage"), value_string(command, "help"));
    g_autofree char *values = setting_help_values(setting);
    bool listed = g_str_equal(value_string(setting, "type"), "choice");
    return g_strdup_printf("%s: %s", words[1], listed ? value_string(setting, "help") : values);
}

static void draw_advice(const struct prompt *prompt, const json_t *tables, struct area above)
{
    struct completion completion = complete_at_cursor(prompt, tables);
    draw_candidates(completion.candidates, &above);
    g_autofree char *title = advice(tables, completion.words);
    area_heading(area_take_bottom(&above, 1), title);
    completion_clear(&completion);
}

int prompt_draw(const struct prompt *prompt, const json_t *tables, struct area line, struct area above)
{
    if (prompt->command)
        area_heading(area_take_bottom(&above, 1), prompt->question);
    else
        draw_advice(prompt, tables, above);
    int x = area_text(line, 0, 0, STYLE_KEY, prompt->command ? "▸ " : ":");
    return editor_draw(&prompt->editor, area_part(line, x, 0, line.width, 1));
}

#include "base/words.h"
#include "console/desk.h"
#include "console/preferences.h"
#include "console/show.h"
#include "console/tables.h"

static void enter_line(struct desk *desk, const char *line)
{
    struct error err;
    g_auto(GStrv) words = words_split(line, &err);
    if (!words)
        model_say(&desk->model, TONE_ERROR, "%s", err.message);
    if (!words || !words[0])
        return;
    if (g_str_equal(words[0], "help") || g_str_equal(words[0], "describe")) {
        desk_turn_to(desk, PAGE_HELP);
        return;
    }
    /* The answer is shown on that page. */
    if (g_str_equal(words[0], "datasets"))
        desk->page = PAGE_DATASETS;
    if (g_str_equal(words[0], "review"))
        desk_turn_to(desk, PAGE_REVIEW);
    /* Whoever returns to the script needs its notes. */
    if (show_state(&desk->model) && !show_is_on_script(&desk->model) &&
        g_strv_contains((const char *[]){"rejoin", "go", "back", NULL}, words[0]))
        desk_turn_to(desk, PAGE_SHOW);
    page_send(desk_context(desk), words);
}

static void send_answer(struct desk *desk, const char *text)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)desk->prompt.command);
    g_strv_builder_add(builder, text);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    page_send(desk_context(desk), words);
}

/* The page that the key asks for, or PAGE_COUNT. */
static enum page_id page_asked_for(const struct desk *desk, int key)
{
    if (key >= '1' && key < '1' + PAGE_HELP)
        return (enum page_id)(key - '1');
    if (desk->page == PAGE_HELP && (key == '?' || key == PRESS_ESCAPE))
        return desk->page_before_help;
    if (key == PRESS_TAB || key == PRESS_SHIFT_TAB)
        return (desk->page + (key == PRESS_TAB ? 1 : PAGE_HELP - 1)) % PAGE_HELP;
    return key == '?' ? PAGE_HELP : PAGE_COUNT;
}

static bool changes_picture(const char *command)
{
    struct error err;
    g_auto(GStrv) words = words_split(command, &err);
    return words && words[0] && command_changes_settings(words) && !(words[1] && setting_is_house_control(words[1]));
}

/* A finger that strays from the space bar in the dark must not take the show off its script. */
static void send_bound_command(struct desk *desk, const char *command)
{
    if (desk->page == PAGE_SHOW && show_is_on_script(&desk->model) && changes_picture(command))
        model_flash(&desk->model, TONE_REPLY, "That key would change the picture. Press 2 first if you mean to.");
    else
        enter_line(desk, command);
}

static void toggle_night(struct desk *desk)
{
    struct error err;
    desk->terminal.palette.night ^= true;
    if (!preferences_set_night(desk->terminal.palette.night, &err))
        model_say(&desk->model, TONE_ERROR, "%s", err.message);
}

static void leave(struct desk *desk)
{
    if (show_state(&desk->model))
        question_ask(&desk->question, "Leave the console?",
                     "The show stays on the screen, and you will need the console or a clicker to go on with it.",
                     NULL);
    else
        desk->leaving = true;
}

static bool handle_own_key(struct desk *desk, int key)
{
    if (key == ':')
        prompt_open(&desk->prompt, "");
    else if (key == 'q' || key == CONTROL('C'))
        leave(desk);
    else if (key == 'Q')
        enter_line(desk, "quit");
    else if (key == 'n')
        toggle_night(desk);
    else if (key == 'u' || key == 'U')
        model_undo(&desk->model, key == 'U');
    else if (key == PRESS_SHIFT_LEFT || key == PRESS_SHIFT_RIGHT)
        model_step(&desk->model, "camera.azimuth", key == PRESS_SHIFT_LEFT ? -1 : 1);
    else if (key == PRESS_SHIFT_DOWN || key == PRESS_SHIFT_UP)
        model_step(&desk->model, "camera.elevation", key == PRESS_SHIFT_DOWN ? -1 : 1);
    else
        return false;
    return true;
}

static bool handle_on_page(struct desk *desk, struct input input)
{
    enum page_id page = page_asked_for(desk, input.key);
    if (page != PAGE_COUNT) {
        desk_turn_to(desk, page);
        return true;
    }
    bool points = desk->page == PAGE_CURSOR && input.key == MOUSE_CLICK;
    desk->preview.is_dragged &= !points;
    return (!points && preview_handle(&desk->preview, &desk->model, input)) ||
           (desk_page_is_usable(desk) && desk_pages[desk->page]->handle(desk_context(desk), input)) ||
           handle_own_key(desk, input.key);
}

static void answer(struct desk *desk, int key)
{
    /* The hand that clicked to raise the question may still be moving. */
    if (key == MOUSE_DRAG)
        return;
    if ((key == 'y' || key == 'Y') && desk->question.words)
        model_send(&desk->model, desk->question.words);
    else if (key == 'y' || key == 'Y')
        desk->leaving = true;
    question_clear(&desk->question);
}

/* Returns the command that is bound to the key, if nothing else has a use for it. */
static const char *dispatch(struct desk *desk, struct input input)
{
    const char *command = keys_command(desk->model.tables, input.key, desk->page == PAGE_SHOW);
    bool is_safety = command && (g_str_equal(command, "blackout") || g_str_equal(command, "panic"));
    if (desk->prompt.open && !(is_safety && input.key > PRESS_OTHER)) {
        const char *line = prompt_handle(&desk->prompt, desk->model.tables, input);
        if (line && desk->prompt.command)
            send_answer(desk, line);
        else if (line)
            enter_line(desk, line);
        return NULL;
    }
    if (!desk->question.title)
        return desk->prompt.open || !handle_on_page(desk, input) ? command : NULL;
    answer(desk, input.key);
    return is_safety ? command : NULL;
}

static void handle_operator(struct desk *desk, struct input input)
{
    model_clear_flash(&desk->model);
    int button = input.key == MOUSE_CLICK ? terminal_button_at(&desk->terminal, input.x, input.y) : 0;
    if (button)
        desk->preview.is_dragged = false;
    const char *command = dispatch(desk, button ? (struct input){.key = button} : input);
    if (input.key != MOUSE_DRAG && repeat_guard_accepts(&desk->guard, command) && command)
        send_bound_command(desk, command);
}

void desk_handle(struct desk *desk, struct input input)
{
    if (input.key == PASTE_BEGIN || input.key == PASTE_END) {
        desk->pasting = input.key == PASTE_BEGIN;
    } else if (desk->pasting && input.key != CONTROL('C')) {
        /* Pasted text is never taken for keys, and waits at the prompt for a real Enter. */
        question_clear(&desk->question);
        if (!desk->prompt.open)
            prompt_open(&desk->prompt, "");
        editor_handle(&desk->prompt.editor, (struct input){.key = MAX(input.key, ' ')});
    } else if (input.key == CONTROL('Z')) {
        terminal_suspend();
    } else if (input.key == CONTROL('L')) {
        terminal_repaint();
    } else if (input.key != PRESS_OTHER) {
        desk->pasting = false;
        handle_operator(desk, input);
    }
}

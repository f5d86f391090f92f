#include "console/console.h"

#include "base/words.h"
#include "console/pages/page.h"
#include "console/tables.h"
#include "console/widgets/bars.h"

#include <unistd.h>

/* Pages are reached by their number, but for Help, which is last. */
static const struct page *const pages[] = {&look_page, &datasets_page, &settings_page, &messages_page, &help_page};
enum { PAGE_COUNT = G_N_ELEMENTS(pages), HELP = PAGE_COUNT - 1, TICK_MS = 200, MAX_INPUTS_PER_TURN = 256 };

struct console {
    struct terminal terminal;
    struct model model;
    struct prompt prompt;
    void *states[PAGE_COUNT];
    struct area tabs[PAGE_COUNT];
    int page, page_before_help;
    bool confirming_quit, pasting, leaving;
};

static struct page_context page_context(struct console *console)
{
    return (struct page_context){&console->model, &console->prompt, console->states[console->page]};
}

static bool page_is_usable(const struct console *console)
{
    return console->model.tables || !pages[console->page]->needs_renderer;
}

static void turn_to(struct console *console, int page)
{
    if (console->page != HELP)
        console->page_before_help = console->page;
    console->page = page;
    if (pages[page]->enter)
        pages[page]->enter(page_context(console));
}

/* Returns the rest of the row. */
static struct area draw_tabs(struct console *console, struct area row)
{
    int x = 0;
    for (int i = 0; i < HELP; i++) {
        bool current = i == console->page;
        int start = x;
        x = area_printf(row, x, 0, current ? STYLE_SELECTED : STYLE_KEY, " %d ", i + 1);
        if (current || row.width >= 48)
            x = area_printf(row, x, 0, current ? STYLE_SELECTED : STYLE_PLAIN, "%s ", pages[i]->title);
        console->tabs[i] = area_part(row, start, 0, x - start, 1);
    }
    return area_part(row, x + 1, 0, row.width, 1);
}

static void draw(struct console *console)
{
    static const struct hint always[] = {{"?", "help"}, {":", "command"}, {"q", "leave"}, {0}};
    static const struct hint typing[] = {
        {"Enter", "send"}, {"Esc", "cancel"}, {"Tab", "complete"}, {"↑ ↓", "history"}, {0}};
    static const struct hint asking[] = {{"y", "end it"}, {"any other key", "carry on"}, {0}};

    struct area body = {.terminal = &console->terminal};
    terminal_begin(&body.width, &body.height);
    struct area line = area_take_bottom(&body, 2);
    struct area hints = area_take_bottom(&line, line.height > 1);
    bars_draw_header(area_take_top(&body, 1), &console->model);
    bars_draw_loading(draw_tabs(console, area_take_top(&body, 1)), &console->model);
    if (page_is_usable(console))
        pages[console->page]->draw(page_context(console), body);
    else
        bars_draw_absence(body, &console->model);

    int cursor_x = -1;
    if (console->prompt.open) {
        cursor_x = prompt_draw(&console->prompt, console->model.tables, line, body);
        bars_draw_hints(hints, typing, NULL);
    } else if (console->confirming_quit) {
        area_text(line, 0, 0, STYLE_BADGE, " End the renderer? The picture will close. (y/n) ");
        bars_draw_hints(hints, asking, NULL);
    } else {
        bars_draw_flash(line, body, &console->model);
        bars_draw_hints(hints, page_is_usable(console) ? pages[console->page]->hints : NULL, always);
    }
    terminal_present(cursor_x, line.y);
}

static void enter_line(struct console *console, const char *line)
{
    struct error err;
    g_auto(GStrv) words = words_split(line, &err);
    const char *command = words && words[0] ? words[0] : "";
    if (g_str_equal(command, "quit")) {
        console->confirming_quit = true;
        return;
    }
    if (g_str_equal(command, "help") || g_str_equal(command, "describe")) {
        turn_to(console, HELP);
        return;
    }
    /* The answer is shown on that page. */
    for (int i = 0; i < PAGE_COUNT; i++)
        if (pages[i] == &datasets_page && g_str_equal(command, "datasets"))
            console->page = i;
    model_send_line(&console->model, line);
}

/* The page that the input asks for, or -1. */
static int page_asked_for(const struct console *console, struct input input)
{
    for (int i = 0; i < HELP; i++)
        if (input.key == '1' + i || (input.key == MOUSE_CLICK && area_has_mouse(console->tabs[i], input)))
            return i;
    if (console->page == HELP && (input.key == '?' || input.key == PRESS_ESCAPE))
        return console->page_before_help;
    if (input.key == PRESS_TAB || input.key == PRESS_SHIFT_TAB)
        return (console->page + (input.key == PRESS_TAB ? 1 : HELP - 1)) % HELP;
    return input.key == '?' ? HELP : -1;
}

static void handle_shared_key(struct console *console, int key)
{
    const char *command = tables_key_command(console->model.tables, key);
    if (key == ':')
        prompt_open(&console->prompt, "");
    else if (key == 'q' || key == CONTROL('C'))
        console->leaving = true;
    else if (key == 'Q')
        console->confirming_quit = true;
    else if (key == PRESS_SHIFT_LEFT || key == PRESS_SHIFT_RIGHT)
        model_step(&console->model, "camera.azimuth", key == PRESS_SHIFT_LEFT ? -1 : 1);
    else if (key == PRESS_SHIFT_DOWN || key == PRESS_SHIFT_UP)
        model_step(&console->model, "camera.elevation", key == PRESS_SHIFT_DOWN ? -1 : 1);
    else if (command)
        enter_line(console, command);
}

static void handle_operator(struct console *console, struct input input)
{
    int page = page_asked_for(console, input);
    model_clear_flash(&console->model);
    if (console->prompt.open) {
        const char *line = prompt_handle(&console->prompt, console->model.tables, input);
        if (line)
            enter_line(console, line);
    } else if (console->confirming_quit) {
        console->confirming_quit = false;
        if (input.key == 'y' || input.key == 'Y')
            MODEL_SEND(&console->model, "quit");
    } else if (page >= 0) {
        turn_to(console, page);
    } else if (!page_is_usable(console) || !pages[console->page]->handle(page_context(console), input)) {
        handle_shared_key(console, input.key);
    }
}

static void handle(struct console *console, struct input input)
{
    if (input.key == PASTE_BEGIN || input.key == PASTE_END) {
        console->pasting = input.key == PASTE_BEGIN;
    } else if (console->pasting && input.key != CONTROL('C')) {
        /* Pasted text is never taken for keys, and waits at the prompt for a real Enter. */
        if (!console->prompt.open)
            prompt_open(&console->prompt, "");
        editor_handle(&console->prompt.editor, (struct input){.key = MAX(input.key, ' ')});
    } else if (input.key == CONTROL('Z')) {
        terminal_suspend();
    } else if (input.key == CONTROL('L')) {
        terminal_repaint();
    } else if (input.key != PRESS_OTHER) {
        console->pasting = false;
        handle_operator(console, input);
    }
}

/* Whether it stopped with input still waiting. */
static bool handle_inputs(struct console *console)
{
    struct input input;
    for (int count = 0; count < MAX_INPUTS_PER_TURN; count++) {
        if (console->leaving || !input_read(&input))
            return false;
        int page = console->page;
        handle(console, input);
        /* Keys typed ahead need the new page laid out. */
        if (console->page != page)
            break;
    }
    return true;
}

static void run_loop(struct console *console)
{
    bool behind = false;
    model_update(&console->model);
    while (!console->leaving && !console->model.quit_accepted && !terminal_should_close()) {
        draw(console);
        struct pollfd polls[] = {{.fd = STDIN_FILENO, .events = POLLIN}, model_poll(&console->model)};
        poll(polls, G_N_ELEMENTS(polls), behind ? 0 : TICK_MS);
        if (polls[0].revents & (POLLHUP | POLLERR | POLLNVAL))
            return;
        behind = handle_inputs(console);
        model_update(&console->model);
    }
}

bool console_run(const char *socket_path, struct error *err)
{
    struct console console = {0};
    if (!terminal_open(&console.terminal, err))
        return false;
    model_init(&console.model, socket_path);
    prompt_init(&console.prompt);
    for (int i = 0; i < PAGE_COUNT; i++)
        console.states[i] = g_malloc0(pages[i]->state_size);

    run_loop(&console);

    terminal_close(&console.terminal);
    for (int i = 0; i < PAGE_COUNT; i++) {
        if (pages[i]->clear)
            pages[i]->clear(console.states[i]);
        g_free(console.states[i]);
    }
    prompt_clear(&console.prompt);
    model_clear(&console.model);
    return true;
}

#include "console/terminal/terminal.h"

#include <curses.h>
#include <glib.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t asked_to_close;

/* Clicks, drags and marked pastes, in xterm's terms. The keyboard module decodes them. */
static void report_mouse_and_paste(bool wanted)
{
    static const char on[] = "\033[?1002h\033[?1006h\033[?2004h", off[] = "\033[?1002l\033[?1006l\033[?2004l";
    if (tigetstr("kmous") && write(STDOUT_FILENO, wanted ? on : off, sizeof on - 1) < 0)
        asked_to_close = true;
}

static void restore(void)
{
    report_mouse_and_paste(false);
    endwin();
}

static void on_request_to_close(int number)
{
    asked_to_close = number;
}

/* Not strictly safe in a handler, but the program is lost anyway, and the shell would be unusable otherwise. */
static void on_crash(int number)
{
    restore();
    raise(number);
}

static void handle_signals(void)
{
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        sigaction(requests[i], &(struct sigaction){.sa_handler = on_request_to_close}, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND}, NULL);
}

bool terminal_open(struct terminal *terminal, struct error *err)
{
    handle_signals();
    *terminal = (struct terminal){.screen = newterm(NULL, stdout, stdin), .utf8 = g_get_charset(NULL)};
    if (!terminal->screen || !tigetstr("cup")) {
        terminal_close(terminal);
        const char *name = g_getenv("TERM");
        return error_set(err, "cannot draw on a terminal of type \"%s\"; try TERM=xterm", name ? name : "");
    }
    raw();
    noecho();
    nonl();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    keyok(KEY_MOUSE, false);
    set_escdelay(25);
    palette_init(&terminal->palette);
    report_mouse_and_paste(true);
    return true;
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal->screen)
        return;
    restore();
    delscreen(terminal->screen);
    terminal->screen = NULL;
}

bool terminal_should_close(void)
{
    return asked_to_close;
}

void terminal_suspend(void)
{
    /* The whole job stops, so that a script around the console does too. ncurses handles the signal. */
    report_mouse_and_paste(false);
    kill(0, SIGTSTP);
    report_mouse_and_paste(true);
}

int terminal_button_at(const struct terminal *terminal, int x, int y)
{
    for (int i = terminal->button_count - 1; i >= 0; i--) {
        const struct button *button = &terminal->buttons[i];
        if (x >= button->x && x < button->x + button->width && y >= button->y && y < button->y + button->height)
            return button->key;
    }
    return 0;
}

void terminal_begin(struct terminal *terminal, int *width, int *height)
{
    terminal->button_count = 0;
    getmaxyx(stdscr, *height, *width);
    palette_use_style(&terminal->palette, STYLE_PLAIN);
    for (int y = 0; y < *height; y++)
        mvprintw(y, 0, "%*s", *width, "");
}

void terminal_present(int cursor_x, int cursor_y)
{
    curs_set(cursor_x >= 0 && move(cursor_y, cursor_x) == OK);
    refresh();
}

void terminal_repaint(void)
{
    clearok(curscr, true);
}

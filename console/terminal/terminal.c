#include "console/terminal/terminal.h"

#include <curses.h>
#include <glib.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t asked_to_close;

struct look {
    short foreground, background; /* -1 is the terminal's own */
    attr_t with_colour, without_colour;
};

/* The eight basic colours on the user's own background, which may be light or dark. */
static const struct look looks[STYLE_COUNT] = {
    [STYLE_PLAIN] = {-1, -1, A_NORMAL, A_NORMAL},
    [STYLE_FAINT] = {-1, -1, A_DIM, A_DIM},
    [STYLE_STRONG] = {-1, -1, A_BOLD, A_BOLD},
    [STYLE_KEY] = {COLOR_CYAN, -1, A_BOLD, A_BOLD},
    [STYLE_HEADING] = {COLOR_CYAN, -1, A_NORMAL, A_UNDERLINE},
    [STYLE_BAR] = {COLOR_WHITE, COLOR_BLUE, A_BOLD, A_REVERSE},
    [STYLE_SELECTED] = {COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_REVERSE},
    [STYLE_BADGE] = {COLOR_BLACK, COLOR_YELLOW, A_NORMAL, A_REVERSE | A_BOLD},
    [STYLE_DATA] = {COLOR_GREEN, -1, A_NORMAL, A_NORMAL},
    [STYLE_MARKER] = {COLOR_YELLOW, -1, A_BOLD, A_BOLD},
    [STYLE_WARNING] = {COLOR_YELLOW, -1, A_NORMAL, A_NORMAL},
    [STYLE_ERROR] = {COLOR_RED, -1, A_BOLD, A_BOLD},
};

static void choose_attributes(struct terminal *terminal)
{
    const char *no_colour = g_getenv("NO_COLOR");
    bool colour = !(no_colour && *no_colour) && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (int style = 0; style < STYLE_COUNT; style++) {
        const struct look *look = &looks[style];
        bool paired = colour && init_pair((short)(style + 1), look->foreground, look->background) == OK;
        terminal->attributes[style] = (int)(paired ? COLOR_PAIR(style + 1) | look->with_colour : look->without_colour);
    }
}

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
    choose_attributes(terminal);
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

void terminal_begin(int *width, int *height)
{
    erase();
    getmaxyx(stdscr, *height, *width);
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

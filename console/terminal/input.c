#include "console/terminal/input.h"

#include <curses.h>
#include <glib.h>
#include <string.h>
#include <wchar.h>

static int named_key(int code)
{
    static const int names[][2] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_SR, PRESS_SHIFT_UP},
        {KEY_SF, PRESS_SHIFT_DOWN},
        {KEY_SLEFT, PRESS_SHIFT_LEFT},
        {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
        {KEY_BTAB, PRESS_SHIFT_TAB},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_DC, PRESS_DELETE},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_ENTER, PRESS_ENTER},
        {'\n', PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {'\b', PRESS_BACKSPACE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (names[i][0] == code)
            return names[i][1];
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return PRESS_F1 + code - KEY_F(1);
    return code < 0x80 ? code : PRESS_OTHER;
}

/* The next byte of a sequence that has begun, which a slow line may deliver a little late. */
static int next_byte(void)
{
    timeout(50);
    int byte = getch();
    timeout(0);
    return byte;
}

static int read_character(int byte)
{
    mbstate_t state = {0};
    for (; byte >= 0x80 && byte <= 0xff; byte = next_byte()) {
        wchar_t character;
        size_t used = mbrtowc(&character, &(char){(char)byte}, 1, &state);
        if (used != (size_t)-2)
            return used == 1 ? character : PRESS_OTHER;
    }
    return PRESS_OTHER;
}

/* xterm's button code, and coordinates from 1. Shift, Alt and Control are ignored. */
static struct input mouse_input(long button, long x, long y)
{
    struct input input = {.key = PRESS_OTHER, .x = (int)x - 1, .y = (int)y - 1};
    static const int buttons[][2] = {{0, MOUSE_CLICK}, {32, MOUSE_DRAG}, {64, MOUSE_WHEEL_UP}, {65, MOUSE_WHEEL_DOWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        if (buttons[i][0] == (button & ~28L))
            input.key = buttons[i][1];
    return input;
}

static struct input decode_sequence(const char *sequence)
{
    long fields[3] = {0};
    if (g_str_equal(sequence, "M")) {
        for (int i = 0; i < 3; i++)
            fields[i] = next_byte() - ' ';
        return mouse_input(fields[0], fields[1], fields[2]);
    }
    g_auto(GStrv) parts = g_strsplit(sequence, ";", 0);
    if (*sequence == '<' && g_str_has_suffix(sequence, "M") && g_strv_length(parts) == 3) {
        for (int i = 0; i < 3; i++)
            fields[i] = strtol(parts[i] + (i == 0), NULL, 10) & 0xffff;
        return mouse_input(fields[0], fields[1], fields[2]);
    }
    /* Terminals whose TERM is not quite their own send these keys in forms that terminfo does not list. */
    static const struct {
        const char *sequence;
        int key;
    } keys[] = {{"200~", PASTE_BEGIN},       {"201~", PASTE_END},       {"A", PRESS_UP},
                {"B", PRESS_DOWN},           {"C", PRESS_RIGHT},        {"D", PRESS_LEFT},
                {"H", PRESS_HOME},           {"1~", PRESS_HOME},        {"F", PRESS_END},
                {"Z", PRESS_SHIFT_TAB},      {"4~", PRESS_END},         {"3~", PRESS_DELETE},
                {"5~", PRESS_PAGE_UP},       {"6~", PRESS_PAGE_DOWN},   {"19~", PRESS_F1 + 7},
                {"20~", PRESS_F1 + 8},       {"1;2A", PRESS_SHIFT_UP},  {"1;2B", PRESS_SHIFT_DOWN},
                {"1;2C", PRESS_SHIFT_RIGHT}, {"1;2D", PRESS_SHIFT_LEFT}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_str_equal(sequence, keys[i].sequence))
            return (struct input){.key = keys[i].key};
    return (struct input){.key = PRESS_OTHER};
}

/* An unknown sequence is swallowed whole, since its bytes would otherwise act as keys and change the picture. */
static struct input read_escape(void)
{
    int byte = getch();
    if (byte != '[' && byte != 'O') {
        if (byte != ERR)
            ungetch(byte);
        return (struct input){.key = PRESS_ESCAPE};
    }
    char sequence[40] = "";
    for (size_t length = 0; length < sizeof sequence - 1 && (byte = next_byte()) != ERR;) {
        sequence[length++] = (char)byte;
        if (byte >= '@')
            break;
    }
    return decode_sequence(sequence);
}

bool input_read(struct input *input)
{
    int code = getch();
    if (code == ERR)
        return false;
    if (code == PRESS_ESCAPE)
        *input = read_escape();
    else
        *input = (struct input){.key = code >= 0x80 && code <= 0xff ? read_character(code) : named_key(code)};
    return true;
}

int input_key_named(const char *name)
{
    static const struct {
        const char *name;
        int key;
    } keys[] = {{"Space", ' '},
                {"Enter", PRESS_ENTER},
                {"Tab", PRESS_TAB},
                {"Esc", PRESS_ESCAPE},
                {"Del", PRESS_DELETE},
                {"Delete", PRESS_DELETE},
                {"Home", PRESS_HOME},
                {"End", PRESS_END},
                {"PageUp", PRESS_PAGE_UP},
                {"PageDown", PRESS_PAGE_DOWN},
                {"Left", PRESS_LEFT},
                {"←", PRESS_LEFT},
                {"Right", PRESS_RIGHT},
                {"Up", PRESS_UP},
                {"Down", PRESS_DOWN}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (g_ascii_strcasecmp(name, keys[i].name) == 0)
            return keys[i].key;
    guint64 number;
    if (*name == 'F' && g_ascii_string_to_unsigned(name + 1, 10, 1, 12, &number, NULL))
        return PRESS_F1 + (int)number - 1;
    return g_utf8_strlen(name, -1) == 1 ? (int)g_utf8_get_char(name) : 0;
}

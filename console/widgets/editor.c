#include "console/widgets/editor.h"

#include <string.h>

enum { MAX_BYTES = 4096 };

void editor_set(struct editor *editor, const char *text)
{
    editor->cursor = g_string_assign(editor->text, text)->len;
}

void editor_replace(struct editor *editor, size_t start, const char *text)
{
    g_string_erase(editor->text, (gssize)start, (gssize)(editor->cursor - start));
    g_string_insert(editor->text, (gssize)start, text);
    editor->cursor = start + strlen(text);
}

static size_t character_before(const struct editor *editor, size_t place)
{
    return place ? (size_t)(g_utf8_prev_char(editor->text->str + place) - editor->text->str) : 0;
}

static size_t character_after(const struct editor *editor, size_t place)
{
    return place < editor->text->len ? (size_t)(g_utf8_next_char(editor->text->str + place) - editor->text->str)
                                     : place;
}

/* A slash ends a word too, so that a path can be taken apart. */
static size_t word_before(const struct editor *editor, size_t place)
{
    while (place && strchr(" /", editor->text->str[place - 1]))
        place--;
    while (place && !strchr(" /", editor->text->str[place - 1]))
        place--;
    return place;
}

static void insert(struct editor *editor, int key)
{
    if (key >= PRESS_OTHER || !g_unichar_isprint((gunichar)key) || editor->text->len >= MAX_BYTES)
        return;
    char character[8] = "";
    g_unichar_to_utf8((gunichar)key, character);
    editor_replace(editor, editor->cursor, character);
}

void editor_handle(struct editor *editor, struct input input)
{
    size_t cursor = editor->cursor;
    switch (input.key) {
    case PRESS_LEFT:
    case CONTROL('B'):
        editor->cursor = character_before(editor, cursor);
        break;
    case PRESS_RIGHT:
    case CONTROL('F'):
        editor->cursor = character_after(editor, cursor);
        break;
    case PRESS_HOME:
    case CONTROL('A'):
        editor->cursor = 0;
        break;
    case PRESS_END:
    case CONTROL('E'):
        editor->cursor = editor->text->len;
        break;
    case PRESS_BACKSPACE:
        editor_replace(editor, character_before(editor, cursor), "");
        break;
    case PRESS_DELETE:
    case CONTROL('D'):
        editor->cursor = character_after(editor, cursor);
        editor_replace(editor, cursor, "");
        break;
    case CONTROL('W'):
        editor_replace(editor, word_before(editor, cursor), "");
        break;
    case CONTROL('U'):
        editor_replace(editor, 0, "");
        break;
    case CONTROL('K'):
        g_string_truncate(editor->text, cursor);
        break;
    default:
        insert(editor, input.key);
    }
}

int editor_draw(const struct editor *editor, struct area area)
{
    g_autofree char *before = g_strndup(editor->text->str, editor->cursor);
    struct area head = area_part(area, 0, 0, MIN(area_measure(area, before), area.width - 2), 1);
    area_text_tail(head, 0, 0, STYLE_PLAIN, before);
    area_text(area, head.width, 0, STYLE_PLAIN, editor->text->str + editor->cursor);
    return area.x + head.width;
}

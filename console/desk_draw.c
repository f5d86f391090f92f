#include "console/desk.h"
#include "console/show.h"
#include "console/widgets/bars.h"
#include "console/widgets/state_line.h"

enum { ALL_TITLES_WIDTH = 57, SPACED_WIDTH = 65, ROOMY_WIDTH = 71 };

static void draw_tabs(const struct desk *desk, struct area row)
{
    int x = 0;
    bool is_tight = row.width >= ALL_TITLES_WIDTH && row.width < SPACED_WIDTH;
    for (enum page_id page = 0; page < PAGE_HELP; page++) {
        bool current = page == desk->page;
        int start = x;
        x = area_printf(row, x, 0, current ? STYLE_SELECTED : STYLE_KEY, " %d%s", page + 1, is_tight ? "" : " ");
        if (current || row.width >= ALL_TITLES_WIDTH)
            x = area_printf(row, x, 0, current ? STYLE_SELECTED : STYLE_PLAIN, "%s%s", desk_pages[page]->title,
                            (current && !is_tight) || row.width >= ROOMY_WIDTH ? " " : "");
        area_button(area_part(row, start, 0, x - start, 1), '1' + (int)page);
        if (page == PAGE_HEALTH && desk->model.unread)
            x = area_text(row, x, 0, STYLE_MARKER, "●");
    }
}

/* Cuts their room off the right of the row. */
static struct area take_safety_room(struct area *row)
{
    return area_take_right(row, MIN((int)sizeof " F8 Blackout  F9 Panic", row->width / 2));
}

static void draw_safety_keys(const struct desk *desk, struct area room)
{
    const json_t *tables = desk->model.tables;
    bool typing = desk->prompt.open;
    bars_draw_hints(
        room, NULL,
        (const struct hint[]){{typing ? KEY_ALWAYS_BLACKOUT : keys_name_for(tables, "blackout"), "Blackout"},
                              {typing ? KEY_ALWAYS_PANIC : keys_name_for(tables, "panic"), "Panic"},
                              {0}});
}

static void draw_page(struct desk *desk, struct area body)
{
    desk->preview.area = (struct area){0};
    sources_want(&desk->sources, 0, 0);
    /* A running show's page has the line beside its GO button. */
    if (desk->page != PAGE_SHOW || !show_state(&desk->model))
        state_line_draw(&body, &desk->model, true);
    if (desk_page_is_usable(desk))
        desk_pages[desk->page]->draw(desk_context(desk), body);
    else
        bars_draw_absence(body, &desk->model);
}

static void draw_page_hints(struct desk *desk, struct area row)
{
    static const struct hint always[] = {{"?", "help"}, {":", "command"}, {"q", "leave"}, {0}};
    struct hint hints[MAX_HINTS + 1] = {0};
    if (desk_page_is_usable(desk))
        desk_pages[desk->page]->hints(desk_context(desk), hints);
    bars_draw_hints(row, hints, always);
}

void desk_draw(struct desk *desk)
{
    static const struct hint typing[] = {
        {"Enter", "send"}, {"Esc", "cancel"}, {"Tab", "complete"}, {"↑ ↓", "history"}, {0}};
    static const struct hint answering[] = {{"Enter", "send"}, {"Esc", "cancel"}, {"↑", "the last answer"}, {0}};
    static const struct hint asking[] = {{"y", "yes"}, {"any other key", "no"}, {0}};

    struct area body = area_begin(&desk->terminal);
    struct area line = area_take_bottom(&body, 2);
    struct area hints = area_take_bottom(&line, line.height > 1);
    bars_draw_header(area_take_top(&body, 1), &desk->model);
    struct area tabs = area_take_top(&body, 1);
    struct area safety = take_safety_room(&tabs);
    draw_page(desk, body);
    draw_tabs(desk, tabs);

    if (desk->prompt.open || desk->question.title)
        desk->terminal.button_count = 0;
    draw_safety_keys(desk, safety);
    int cursor_x = -1;
    if (desk->prompt.open) {
        cursor_x = prompt_draw(&desk->prompt, desk->model.tables, line, body);
        bars_draw_hints(hints, desk->prompt.command ? answering : typing, NULL);
    } else if (desk->question.title) {
        question_draw(&desk->question, body);
        bars_draw_hints(hints, asking, NULL);
    } else {
        bars_draw_flash(bars_draw_loading(line, &desk->model), body, &desk->model);
        draw_page_hints(desk, hints);
    }
    terminal_present(cursor_x, line.y);
}

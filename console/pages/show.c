/* Running a show: its cues and clocks, the speaker's notes and GO. With none running, the shows on offer. */
#include "console/show.h"
#include "console/pages/page.h"
#include "console/widgets/cue_list.h"
#include "console/widgets/go_bar.h"

#include <math.h>

enum { MIN_CUE_ROWS = 5, MIN_NOTE_ROWS = 4, NOTES_WIDTH = 100, PROGRESS_WIDTH = 10, ROOMY_ROWS = 14 };

struct show_page {
    struct cue_list cues;
    struct list notes, offers;
    int current, noted;                /* the cues that were running, and whose notes were up, when it was last drawn */
    int longest_notes, measured_width; /* the rows that this show's notes need at that width */
    unsigned measured_revision;
};

static struct area notes_column(struct area area)
{
    return area_part(area, 1, 0, MIN(area.width - 3, NOTES_WIDTH), area.height);
}

/* Room for the longest notes of the show, so that nothing moves about from cue to cue. */
static int notes_rows(struct show_page *page, struct area area, const struct model *model)
{
    if (page->measured_revision != model->show_revision || page->measured_width != area.width) {
        page->measured_revision = model->show_revision;
        page->measured_width = area.width;
        page->longest_notes = MIN_NOTE_ROWS;
        for (int number = 1; show_cue(model, number); number++) {
            int rows = area_lines(area_part(notes_column(area), 0, 0, area.width, 0), 0, STYLE_PLAIN,
                                  value_string(show_cue(model, number), "notes"));
            page->longest_notes = MAX(page->longest_notes, rows);
        }
    }
    int room = area.height - 2 - CLAMP(area.height - 10, 0, MIN_CUE_ROWS);
    return MIN(MAX(page->longest_notes, area.height / 3), room);
}

/* Returns the part of the row to the left of them. */
static struct area draw_cue_clock(struct area row, const struct model *model)
{
    double elapsed = value_number(show_state(model), "cue_elapsed");
    double remaining = value_number(show_state(model), "cue_remaining");
    g_autofree char *clock =
        g_strdup_printf(" %s · %s left ─", show_time_text(elapsed).text, show_time_text(ceil(remaining)).text);
    row = area_text_right(row, STYLE_PLAIN, clock);
    if (row.width < 5 * PROGRESS_WIDTH)
        return row;
    struct area bar = area_take_right(&row, PROGRESS_WIDTH + 1);
    area_text(bar, 0, 0, STYLE_PLAIN, " ");
    area_progress(area_part(bar, 1, 0, PROGRESS_WIDTH, 1), remaining > 0 ? elapsed / (elapsed + remaining) : 1);
    return row;
}

static void draw_notes(struct show_page *page, struct area area, const struct model *model)
{
    int number = page->cues.picked ? page->cues.picked : show_current(model);
    const json_t *cue = show_cue(model, number);
    struct area title = area_take_top(&area, 1);
    area_heading(title, "");
    if (page->cues.picked)
        title = area_text_right(title, STYLE_SELECTED, " Enter jumps to it · Esc stays ");
    else
        title = draw_cue_clock(title, model);
    area_printf(title, 1, 0, STYLE_STRONG, " Cue %d of %d: %s ", number, value_integer(show_state(model), "cues"),
                value_string(cue, "title"));

    if (number != page->noted)
        page->notes.top = 0;
    page->noted = number;
    const char *notes = value_string(cue, "notes");
    int rows = area_lines(area_part(notes_column(area), 0, 0, area.width, 0), 0, STYLE_PLAIN, notes);
    if (rows > area.height && area.height > 1 && !page->cues.picked)
        area_key(area_take_bottom(&area, 1), 1, 0, STYLE_FAINT, "Enter", "turns the page of these notes");
    list_place_text(&page->notes, area, rows);
    area_lines(notes_column(area), -page->notes.top, STYLE_PLAIN, notes);
}

static void draw_cues(struct page_context context, struct area area)
{
    struct show_page *page = context.state;
    const json_t *state = show_state(context.model);
    preview_draw(context.preview, &area, area.width * 2 / 5, context.model);
    struct area title = area_take_top(&area, 1);
    g_autofree char *clock =
        g_strdup_printf(" %s elapsed · %s left ", show_time_text(value_number(state, "elapsed")).text,
                        show_time_text(ceil(value_number(state, "remaining"))).text);
    area_heading(area_text_right(title, STYLE_STRONG, clock), value_string(state, "title"));
    cue_list_draw(&page->cues, area, context.model);
}

static void draw_offers(struct page_context context, struct area area)
{
    struct show_page *page = context.state;
    const json_t *shows = context.model->shows;
    struct area advice = area_take_bottom(&area, area.height > 8 ? MAX(area.height - 11, 4) : 0);
    area_heading(advice, "");
    area_paragraph(area_part(advice, 1, 1, advice.width - 2, advice.height), 0, STYLE_PLAIN,
                   "No show is running. Choose one with ↑ and ↓, and press Enter to start it. The Datasets page opens "
                   "shows in other folders.");
    preview_draw(context.preview, &area, area.width * 2 / 5, context.model);
    area_heading(area_take_top(&area, 1), "Shows");
    list_place(&page->offers, area, (int)json_array_size(shows));
    for (int i = 0; i < page->offers.count; i++) {
        enum style style;
        struct area row = list_row(&page->offers, i, &style);
        area_text(row, 2, 0, style, value_string(json_array_get(shows, (size_t)i), "title"));
    }
}

static void draw(struct page_context context, struct area area)
{
    struct show_page *page = context.state;
    if (page->current != show_current(context.model))
        page->cues.picked = 0;
    page->current = show_current(context.model);
    if (!show_state(context.model)) {
        draw_offers(context, area);
        return;
    }
    go_bar_draw(area_take_bottom(&area, GO_BAR_ROWS - (area.height < ROOMY_ROWS)), context.model, context.guard);
    draw_notes(page, area_take_bottom(&area, 1 + notes_rows(page, area, context.model)), context.model);
    draw_cues(context, area);
}

static bool handle_offers(struct page_context context, struct input input)
{
    struct list *offers = &((struct show_page *)context.state)->offers;
    enum list_action action = list_handle(offers, input);
    const char *source = value_string(json_array_get(context.model->shows, (size_t)offers->cursor), "source");
    if (action == LIST_CHOSEN)
        MODEL_SEND(context.model, "open", source);
    return action != LIST_IGNORED;
}

static bool handle(struct page_context context, struct input input)
{
    struct show_page *page = context.state;
    struct list *notes = &page->notes;
    if (!show_state(context.model))
        return handle_offers(context, input);
    if (area_has_mouse(notes->area, input))
        return list_scroll_text(notes, input);
    if (cue_list_handle(&page->cues, context.model, input))
        return true;
    if (input.key == PRESS_ENTER)
        notes->top = notes->top + notes->area.height < notes->count ? notes->top + notes->area.height : 0;
    return input.key == PRESS_ENTER;
}

static void enter(struct page_context context)
{
    ((struct show_page *)context.state)->cues.picked = 0;
}

static void hints(struct page_context context, struct hint *hints)
{
    const json_t *tables = context.model->tables;
    if (!show_state(context.model)) {
        PAGE_HINTS(hints, {"↑ ↓", "choose"}, {"Enter", "start the show"});
        return;
    }
    PAGE_HINTS(hints, {keys_name_for(tables, "go"), "GO"}, {"←", "back"}, {keys_name_for(tables, "pause"), "pause"},
               {"↑ ↓", "jump"}, {"E", "end"}, {"- +", "dimmer"}, {"n", "night"});
}

const struct page show_page = {
    .title = "Show",
    .hints = hints,
    .state_size = sizeof(struct show_page),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
    .enter = enter,
};

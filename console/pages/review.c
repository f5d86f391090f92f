/* A source finder's run: the list of sources, and the card of the one in hand. */
#include "base/clock.h"
#include "console/pages/page.h"
#include "console/widgets/source_card.h"
#include "console/widgets/source_table.h"

#include <math.h>

enum { SIDE_BY_SIDE_WIDTH = 132, LEAST_TABLE_ROWS = 6, WIDEST_ADVICE = 76 };
/* The first is longer than a keyboard's usual delay before it repeats, and the second than its period. */
static const double SAME_PRESS_S = 0.7, REPEAT_S = 0.1;

enum review_view { VIEW_BOTH, VIEW_CARD, VIEW_TABLE, VIEW_COUNT };

struct review {
    enum review_view view;
    struct source_table table;
    struct list columns;
    /* A key that is held must not pass a verdict on sources that nobody has seen. */
    const char *last_verdict;
    double pressed_s;
    char *doubtful_id; /* of a second press, until it proves not to be a repeat */
};

static void draw_beginning(struct area area, const char *refusal)
{
    static const struct hint ways[] = {
        {"set catalogue.with FILE", "a SoFiA-2 catalogue, VOTable, FITS table or CSV"},
        {"set mask.with FILE", "its mask; with no catalogue, its own sources are listed"},
        {"open survey", "a generated field, to try this page"},
    };
    int width = MIN(area.width - 2, WIDEST_ADVICE);
    area = area_part(area, (area.width - width) / 2, MAX(area.height / 2 - 7, 0), width, area.height);
    int y = area_paragraph(area, 0, STYLE_STRONG, "There are no sources to review") + 1;
    y += area_paragraph(area, y, STYLE_PLAIN, "Open the cube under Datasets, then press : and type one of these.") + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        area_text(area, 2, y++, STYLE_KEY, ways[i].keys);
        y += area_paragraph(area_part(area, 6, 0, width, area.height), y, STYLE_PLAIN, ways[i].action);
    }
    area_paragraph(area, y + 1, STYLE_FAINT, refusal);
}

static void draw_card(struct page_context context, struct area area)
{
    struct review *review = context.state;
    if (context.model->card) {
        source_card_draw(area, context.model->card, &review->columns);
        return;
    }
    review->columns.area = (struct area){0};
    area_heading(area, "No source is in hand");
    area_paragraph(area_part(area, 1, 0, area.width - 2, area.height), 1, STYLE_PLAIN,
                   "→ goes to the next source, and Enter to the one that is picked in the list.");
}

/* Cuts its room off `area`. */
static struct area take_card_room(struct area *area, const struct review *review, bool has_card)
{
    if (review->view != VIEW_BOTH)
        return area_take_bottom(area, review->view == VIEW_CARD ? area->height - 1 : 0);
    if (area->width < SIDE_BY_SIDE_WIDTH || !has_card)
        return area_take_bottom(area, has_card ? area->height - MAX(area->height / 3, LEAST_TABLE_ROWS) : 3);
    struct area card = area_take_right(area, MAX(area->width / 2, 74));
    area_take_right(area, 1);
    return card;
}

static void draw(struct page_context context, struct area area)
{
    struct review *review = context.state;
    if (!context.sources->answer) {
        sources_want(context.sources, 0, area.height);
        if (context.sources->refusal)
            draw_beginning(area, context.sources->refusal);
        return;
    }
    struct area card = take_card_room(&area, review, context.model->card);
    source_table_draw(&review->table, area, context.sources, context.model);
    draw_card(context, card);
}

/* Of the card on the screen, which is all that a verdict or a note may be about. NULL, with a word of advice, if there
 * is none or the list points elsewhere. */
static char *id_in_hand(struct page_context context)
{
    const struct review *review = context.state;
    if (!context.model->card)
        model_flash(context.model, TONE_ERROR, "No source is in hand. → goes to the next.");
    else if (review->view != VIEW_CARD && source_table_strays(&review->table))
        model_flash(context.model, TONE_ERROR, "That row is not the source in hand. Enter goes to it; Esc goes back.");
    else
        return value_text(json_object_get(context.model->card, "id"));
    return NULL;
}

static void send_doubtful(struct page_context context)
{
    struct review *review = context.state;
    g_autofree char *id = g_steal_pointer(&review->doubtful_id);
    if (id)
        MODEL_SEND(context.model, "verdict", review->last_verdict, "for", id);
}

static void update(struct page_context context)
{
    const struct review *review = context.state;
    if (clock_now_s() - review->pressed_s > REPEAT_S)
        send_doubtful(context);
}

static void give_verdict(struct page_context context, const char *verdict)
{
    struct review *review = context.state;
    double gap_s = verdict == review->last_verdict ? clock_now_s() - review->pressed_s : INFINITY;
    review->pressed_s = clock_now_s();
    if (gap_s <= REPEAT_S) {
        g_clear_pointer(&review->doubtful_id, g_free);
        model_flash(context.model, TONE_REPLY, "A key that is held gives one verdict.");
        return;
    }
    send_doubtful(context);
    review->last_verdict = verdict;
    review->doubtful_id = id_in_hand(context);
    if (gap_s > SAME_PRESS_S)
        send_doubtful(context);
}

static bool handle_verdict(struct page_context context, int key)
{
    static const struct {
        int key;
        const char *verdict;
    } keys[] = {{'g', "real"}, {'a', "artefact"}, {'w', "edit"}, {PRESS_DELETE, "none"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].key == key) {
            give_verdict(context, keys[i].verdict);
            return true;
        }
    send_doubtful(context);
    ((struct review *)context.state)->last_verdict = NULL;
    return false;
}

static void ask_for_note(struct page_context context)
{
    g_autofree char *id = id_in_hand(context);
    if (id)
        prompt_ask(context.prompt, "A note on this source", (char *[]){"note", "for", id, NULL},
                   value_string(context.model->card, "note"));
}

static bool handle_prompting(struct page_context context, int key)
{
    if (key == 't')
        ask_for_note(context);
    else if (key == '/')
        prompt_ask(context.prompt, "Filter: part of a name, or tests such as  f_sum > 2 and verdict = none",
                   (char *[]){"filter", NULL}, value_string(context.sources->answer, "filter"));
    else if (key == 'x')
        prompt_open(context.prompt, "export ");
    else if (key == 'm')
        prompt_ask(context.prompt, "A name for this bookmark", (char *[]){"bookmark", NULL}, "");
    else if (key == 'M')
        prompt_ask(context.prompt, "The bookmark to return to", (char *[]){"recall", NULL}, "");
    else
        return false;
    return true;
}

/* A key that is held down steps as fast as sources arrive, and stops when it is let go. */
static void step(struct model *model, const char *command)
{
    if (model->asked.length < 3)
        MODEL_SEND(model, command);
}

static bool handle_scrolling(struct page_context context, struct input input)
{
    struct review *review = context.state;
    if (review->view == VIEW_CARD || area_has_mouse(review->columns.area, input))
        return list_scroll_text(&review->columns, input);
    return source_table_handle(&review->table, context.sources, context.model, input);
}

static bool handle(struct page_context context, struct input input)
{
    struct review *review = context.state;
    if (context.sources->refusal)
        return false;
    if (handle_verdict(context, input.key) || handle_prompting(context, input.key))
        return true;
    if (input.key == PRESS_LEFT || input.key == PRESS_RIGHT)
        step(context.model, input.key == PRESS_LEFT ? "previous" : "next");
    else if (input.key == 'u' || input.key == 'U')
        MODEL_SEND(context.model, input.key == 'u' ? "mask-undo" : "mask-redo");
    else if (input.key == 'v')
        review->view = (review->view + 1) % VIEW_COUNT;
    else
        return handle_scrolling(context, input);
    return true;
}

static void hints(struct page_context context, struct hint *hints)
{
    if (!context.sources->answer)
        return;
    if (!context.model->card)
        PAGE_HINTS(hints, {"→", "next"}, {"Enter", "go there"}, {"/", "filter"}, {", .", "column"}, {"s", "sort"},
                   {"x", "export"});
    else
        PAGE_HINTS(hints, {"g", "real"}, {"a", "artefact"}, {"w", "work"}, {"t", "note"}, {"→", "next"},
                   {"/", "filter"}, {"v", "view"}, {", .", "column"}, {"s", "sort"}, {"x", "export"},
                   {"u", "undo edit"}, {"m", "bookmark"}, {"F", "field"});
}

static void clear(void *state)
{
    struct review *review = state;
    source_table_clear(&review->table);
    g_free(review->doubtful_id);
}

const struct page review_page = {
    .title = "Review",
    .hints = hints,
    .state_size = sizeof(struct review),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
    .update = update,
    .clear = clear,
};

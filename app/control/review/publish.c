/* Keeps the presenter's card and tally current, and sends watchers the card. */
#include "control/review/orders.h"

/* A mask alone puts no markers on the picture until somebody reviews it. */
static struct tally *make_tally(const struct stage *stage)
{
    const struct roster *roster = review_roster(stage);
    int row = review_row(stage);
    if (!roster || (row < 0 && !stage->content->catalogue))
        return NULL;
    struct tally *tally = tally_create(roster->catalogue);
    for (int i = 0; i < roster->catalogue->count; i++)
        tally->rows[i] = roster->standings[i];
    if (!stage->review->records.verdicts)
        return tally;
    tally->summary.is_begun = true;
    tally->summary.place = roster_place(roster, row) + 1;
    tally->summary.listed = (int)roster->listed->len;
    if (row >= 0)
        g_strlcpy(tally->summary.note,
                  verdicts_get(stage->review->records.verdicts, roster->catalogue->rows[row].id).note,
                  sizeof tally->summary.note);
    return tally;
}

/* While a source is measured again after an edit, its last card stays up. */
static struct card *present_card(const struct stage *stage)
{
    const struct roster *roster = review_roster(stage);
    int row = review_row(stage);
    if (row < 0)
        return NULL;
    struct card *fresh = itinerary_card(stage->review->itinerary, roster, row), *last = stage->presenter->card;
    bool still_serves = last && card_row(last)->id == roster->catalogue->rows[row].id &&
                        last->cube == stage->content->layers[ROLE_FIRST]->cube;
    return fresh ? fresh : still_serves ? last : NULL;
}

static void give_to_presenter(struct stage *stage)
{
    struct review *review = stage->review;
    struct presenter *presenter = stage->presenter;
    int revision = review_roster(stage) ? review->records.revision : -1;
    struct card *card = present_card(stage);
    /* A new order of the list is shown once it is on disk, so that its reply need not wait for a frame. */
    const struct order *order = g_queue_peek_head(&review->orders);
    bool is_held = order && order->receipt && !order->has_goal && revision >= 0;
    bool has_changed =
        (revision != review->told_revision && !is_held) || strcmp(review->told_source, stage->scene.source) != 0;
    if (has_changed) {
        tally_release(presenter->tally);
        presenter->tally = make_tally(stage);
        review->told_revision = revision;
        g_strlcpy(review->told_source, stage->scene.source, sizeof review->told_source);
    }
    review->card_is_due |= has_changed || card != presenter->card;
    card_ref(card);
    card_release(presenter->card);
    presenter->card = card;
}

static void start_event(const struct stage *stage)
{
    struct review *review = stage->review;
    json_t *json = review_card_json(review, stage->presenter->card);
    if ((review->is_stale && stage->presenter->card) || !json_equal(json, review->told_card))
        review->letter = letter_start(json_incref(json));
    json_decref(review->told_card);
    review->told_card = json;
    review->card_is_due = review->is_stale = false;
}

enum step review_publish(struct stage *stage)
{
    struct review *review = stage->review;
    give_to_presenter(stage);
    if (review->letter && letter_text(review->letter)) {
        server_broadcast_text(stage->server, "card", letter_text(review->letter));
        g_clear_pointer(&review->letter, letter_destroy);
    }
    if (!review->letter && (review->card_is_due || review->is_stale) && server_has_subscribers(stage->server))
        start_event(stage);
    return review->letter ? STEP_WAITING : STEP_DONE;
}

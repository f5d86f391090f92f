#include "control/ensemble/ensemble_review.h"

#include "review/sources.h"

struct review_news ensemble_review_news(struct ensemble_review *review, const struct presenter *presenter)
{
    struct review_news news = {review->sent != presenter->tally,
                               presenter->tally ? presenter->tally->catalogue->count : -1};
    tally_release(review->sent);
    review->sent = tally_ref(presenter->tally);
    return news;
}

void ensemble_review_exchange(struct ensemble_review *review, const struct cluster *cluster, struct review_news news)
{
    if (!news.is_new)
        return;
    g_clear_pointer(&review->rows, g_free);
    review->row_count = news.rows;
    review->is_stale = true;
    if (news.rows <= 0)
        return;
    size_t bytes = (size_t)news.rows * sizeof *review->rows;
    review->rows = review->sent ? g_memdup2(review->sent->rows, bytes) : g_malloc(bytes);
    if (review->sent)
        review->summary = review->sent->summary;
    cluster_broadcast(cluster, review->rows, bytes, NULL, NULL);
    cluster_broadcast(cluster, &review->summary, sizeof review->summary, NULL, NULL);
}

static void follow_content(struct ensemble_review *review, struct content *content)
{
    int revision = content ? content_mask_revision(content) : 0;
    bool lacks_rows = review->catalogue && review->catalogue->count != review->row_count;
    if (content == review->content && !(lacks_rows && revision != review->mask_revision))
        return;
    struct content *former = review->content;
    review->content = content ? content_ref(content) : NULL;
    review->mask_revision = revision;
    content_unref(former);
    catalogue_unref(review->catalogue);
    review->catalogue = content ? sources_present(content) : NULL;
    review->is_stale = true;
}

/* The leader's catalogue may have more rows at its end, for painted sources that have yet to arrive. */
static struct tally *received_tally(const struct ensemble_review *review)
{
    if (!review->catalogue || !review->rows)
        return NULL;
    struct tally *tally = tally_create(review->catalogue);
    for (int row = 0; row < MIN(review->row_count, review->catalogue->count); row++)
        tally->rows[row] = review->rows[row];
    tally->summary = review->summary;
    return tally;
}

void ensemble_review_follow(struct ensemble_review *review, struct presenter *presenter, const struct scene *scene)
{
    follow_content(review, review->rows && presenter->shown.subject ? presenter->shown.subject->desc.content : NULL);
    if (review->is_stale) {
        tally_release(presenter->tally);
        presenter->tally = received_tally(review);
        review->is_stale = false;
    }
    if (review->coming && card_is_done(review->coming)) {
        card_release(presenter->card);
        presenter->card = g_steal_pointer(&review->coming);
    }
    if (!review->coming && !card_is_of_scene(presenter->card, scene, review->catalogue)) {
        g_clear_pointer(&presenter->card, card_release);
        review->coming = card_of_scene(scene, review->content, review->catalogue);
    }
}

void ensemble_review_clear(struct ensemble_review *review)
{
    tally_release(review->sent);
    g_free(review->rows);
    card_release(review->coming);
    follow_content(review, NULL);
}

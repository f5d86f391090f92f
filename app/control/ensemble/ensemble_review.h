/* A review on the ranks of a cluster: the leader sends its tally, and each follower measures its own card. */
#pragma once

#include "cluster/cluster.h"
#include "control/presenter.h"

/* Part of the leader's beat. */
struct review_news {
    bool is_new; /* the tally follows the beat */
    int rows;    /* -1 if there is none */
};

struct ensemble_review {
    struct tally *sent;

    struct standing *rows; /* as received */
    int row_count;
    struct tally_summary summary;
    bool is_stale;
    struct content *content; /* that `catalogue` is of */
    int mask_revision;
    struct catalogue *catalogue;
    struct card *coming;
};

struct review_news ensemble_review_news(struct ensemble_review *review, const struct presenter *presenter);
/* Every rank calls it after each beat. */
void ensemble_review_exchange(struct ensemble_review *review, const struct cluster *cluster, struct review_news news);
/* On a follower, keeps the presenter's tally and card. */
void ensemble_review_follow(struct ensemble_review *review, struct presenter *presenter, const struct scene *scene);
void ensemble_review_clear(struct ensemble_review *review);

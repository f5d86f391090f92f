/* For the files of this folder. */
#pragma once

#include "control/review/itinerary.h"
#include "control/review/letter.h"
#include "control/review/records.h"
#include "control/review/review.h"

struct review {
    struct records records;
    struct itinerary *itinerary;
    GQueue orders;
    GQueue exports;
    /* The ids judged since the list was last arranged. A filter may have dropped them, but steps still stop there. */
    GHashTable *judged;
    int judged_generation;

    struct {
        char source[WORD_BYTES];
        double since_s;
        uint64_t frame; /* the latest that had the scene's source and crop */
    } shown;

    /* What pictures and watchers were last given. */
    char told_source[WORD_BYTES];
    int told_revision;
    json_t *told_card;
    struct letter *letter;
    bool card_is_due, is_stale;
};

/* NULL while there is none for what is on stage. */
const struct roster *review_roster(const struct stage *stage);
/* The row of the source in hand, or -1. */
int review_row(const struct stage *stage);
/* The row at which a review is taken up: where it was left, else the first. -1 if there is none. */
int review_starting_row(const struct review *review);

/* In report.c. The caller owns each result. */
json_t *review_status_json(const struct stage *stage);
json_t *review_sources_json(const struct stage *stage, int first, int count);
json_t *review_card_json(const struct review *review, const struct card *card);

/* In publish.c. */
enum step review_publish(struct stage *stage);

/* In exports.c. `path` may be NULL. */
bool exports_start(struct stage *stage, uint64_t ticket, const char *path, struct error *err);
void exports_advance(struct stage *stage, bool waits);

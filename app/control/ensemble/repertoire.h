/* The looks that all ranks of a live cluster hold ready. The leader's are whichever it prepares for itself; the
 * others load the same data and prepare the same subjects. A look is shown only once every rank has it. */
#pragma once

#include "cluster/cluster.h"
#include "render/subject.h"

enum { REPERTOIRE_MOST_LOOKS = 24 };

/* What the leader tells of it in each frame. */
struct repertoire_news {
    uint64_t serials[REPERTOIRE_MOST_LOOKS];
    int count;
};

struct repertoire *repertoire_create(const struct cluster *cluster, struct renderer *renderer);
void repertoire_destroy(struct repertoire *repertoire);

/* The leader's. Adds the subject for as long as anything else holds it, and says how far all ranks are with it. */
enum step repertoire_share(struct repertoire *repertoire, struct subject *subject, struct error *err);
struct repertoire_news repertoire_news(struct repertoire *repertoire);
/* 0 for NULL. */
uint64_t repertoire_serial(const struct repertoire *repertoire, const struct subject *subject);
/* Whether some rank is still preparing a look. */
bool repertoire_is_busy(const struct repertoire *repertoire);

/* The other ranks'. Does one slice of work, and returns whether there was any to do. */
bool repertoire_work(struct repertoire *repertoire);
struct subject *repertoire_find(const struct repertoire *repertoire, uint64_t serial); /* NULL for 0. */

/* Every rank calls these in each frame. First, the leader sends the looks that are new. */
void repertoire_update(struct repertoire *repertoire, const struct repertoire_news *news);
/* Then each gives its state for each look, and later takes in the greatest that any gave. */
void repertoire_give_states(const struct repertoire *repertoire, int64_t states[REPERTOIRE_MOST_LOOKS]);
void repertoire_take_states(struct repertoire *repertoire, const int64_t states[REPERTOIRE_MOST_LOOKS]);

/* The live review of a catalogue's sources (docs/review.md). Its commands run in the order given while frames go on. */
#pragma once

#include "control/command.h"

struct review *review_create(const struct stage *stage);
/* Finishes what is being written. */
void review_destroy(struct stage *stage);

/* In each turn of the frame loop: one before the look is prepared, and one after any frame. Neither waits. */
enum step review_advance(struct stage *stage, double deadline_s);
void review_note_frame(struct stage *stage);
/* The next turn tells every watcher, changed or not. */
void review_refresh(struct review *review);

/* Whether a move to a source or to the field was asked for before this serial, and is not on display yet. */
bool review_is_moving(const struct review *review, uint64_t serial);
/* Calls those moves off. Returns how many there were. */
int review_cancel_moves(struct review *review);
/* Whether `go` and `back` step through sources, having no show to run. */
bool review_takes_clicker(const struct stage *stage);
/* Whether buttons give verdicts, in place of their usual commands. */
bool review_takes_buttons(const struct stage *stage);

/* The source in hand in a few words, for the wrist panel; NULL where that offers no review. The caller frees it. */
char *review_describe(const struct stage *stage);
/* For `status`: adds "review" and "sources". */
void review_add_status(json_t *status, const struct stage *stage);

/* The handlers in commands.c. */
bool command_review(struct call *call, struct error *err);
bool command_next(struct call *call, struct error *err);
bool command_previous(struct call *call, struct error *err);
bool command_source(struct call *call, struct error *err);
bool command_field(struct call *call, struct error *err);
bool command_verdict(struct call *call, struct error *err);
bool command_judge(struct call *call, struct error *err);
bool command_note(struct call *call, struct error *err);
bool command_sort(struct call *call, struct error *err);
bool command_filter(struct call *call, struct error *err);
bool command_sources(struct call *call, struct error *err);
bool command_card(struct call *call, struct error *err);
bool command_export(struct call *call, struct error *err);

/* Keeps the sources around the one in hand ready to show, and moves the picture to them. */
#pragma once

#include "control/review/roster.h"
#include "control/stage.h"
#include "review/card.h"

/* A row of the roster's catalogue, or one of these. */
enum { STOP_NOWHERE = -1, STOP_FIELD = -2 };
enum { MOST_STOPS = 5 };

struct itinerary *itinerary_create(const struct stage *stage);
void itinerary_destroy(struct itinerary *itinerary);

/* Names the stops to keep ready, the most urgent first, and works on them until the deadline. `roster` may be NULL.
 * Unless it `is_urgent`, a look or a mask that is being changed is left to settle first. */
enum step itinerary_advance(struct itinerary *itinerary, const struct roster *roster, const int stops[MOST_STOPS],
                            bool is_urgent, double deadline_s);

/* The card of a row that is among the stops, if it is done and as the roster has it now; else NULL. */
struct card *itinerary_card(const struct itinerary *itinerary, const struct roster *roster, int row);

/* Sets off, if the stop is ready. */
enum step itinerary_go(struct itinerary *itinerary, struct stage *stage, const struct roster *roster, int stop,
                       struct error *err);
/* Whether the scene shows the whole field as itinerary_go leaves it. */
bool itinerary_is_at_field(const struct stage *stage);

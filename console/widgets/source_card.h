/* The card of the source in hand: what was measured, its flags and note, spectrum, moment maps and columns. */
#pragma once

#include "console/widgets/list.h"

#include <jansson.h>

/* `columns` scrolls the catalogue's columns. */
void source_card_draw(struct area area, const json_t *card, struct list *columns);

#pragma once

#include "review/card.h"
#include "review/verdicts.h"

/* The answer to `card` (docs/protocol.md), for a card that is done. The caller owns it. */
json_t *card_json(const struct card *card, enum verdict verdict, const char *note);

/* FITS header cards, written strictly, whatever the locale. */
#pragma once

#include "cube/fits/header.h"

/* Each appends a card. Empty text and numbers that are not finite append nothing. */
void card_literal(GString *cards, const char *key, const char *value);
void card_integer(GString *cards, const char *key, gint64 value);
void card_number(GString *cards, const char *key, double value);
void card_text(GString *cards, const char *key, const char *value);
/* As many HISTORY cards as the text needs. */
void card_history(GString *cards, const char *text);

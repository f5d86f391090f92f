/* FITS header cards, read leniently, whatever the locale. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { CARD_BYTES = 80, BLOCK_BYTES = 2880 };

/* Keywords and their values. */
struct header {
    GHashTable *values;
    GPtrArray *conflicts; /* keywords that stand more than once, with different values */
};

struct header *header_create(void);
void header_destroy(struct header *header); /* Accepts NULL. */

/* Takes in one card, of which `length` bytes exist. Returns false for END. */
bool header_add_card(struct header *header, const char *card, size_t length);
/* Copies a keyword that `header` lacks. */
void header_inherit(struct header *header, const struct header *parent, const char *key);

/* A keyword built like printf, for use within one expression. */
struct header_key {
    char text[24];
};
struct header_key header_key(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Without quotes or padding; empty if absent. */
const char *header_text(const struct header *header, const char *key);
/* Gives `fallback` if the keyword is absent or not a finite number. Quoted numbers and D exponents count. */
double header_number(const struct header *header, const char *key, double fallback);
/* The same for an indexed keyword, such as ("CTYPE", 0) for CTYPE1. */
const char *header_axis_text(const struct header *header, const char *stem, int axis);
double header_axis_number(const struct header *header, const char *stem, int axis, double fallback);
/* An element of the PC or CD matrix, in the standard spelling or the older ones. */
double header_matrix(const struct header *header, const char *stem, int row, int column, double fallback);
/* Whether the keyword has a value that is not a number. */
bool header_is_garbled(const struct header *header, const char *key);

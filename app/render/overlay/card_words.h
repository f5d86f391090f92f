/* What a source's card says, in the picture and in the console alike. The caller frees each string. */
#pragma once

#include "review/card.h"

/* "17  NGC 2903" */
char *card_title(const struct card *card);
/* What was measured, as labels and texts in turn. Free them with g_strfreev. */
char **card_facts(const struct card *card);
/* The row's value with its unit, shortened for reading. */
char *card_cell(const struct card *card, const struct column *column);
/* The order in which to show columns: what tells a source from an artefact first, and what a card says anyway last. */
enum column_rank { RANK_TELLING, RANK_OTHER, RANK_PLACING, RANK_NAMING };
enum column_rank card_column_rank(const struct catalogue *catalogue, int index);
/* To three figures, with a proper minus. */
char *card_figure(double number);

/* How a moment map is coloured. */
struct map_scale {
    const char *title;
    int colormap;
    double low, high; /* the values at its ends; either may be the greater */
};

struct map_scale card_map_scale(const struct card *card, int order);
/* The value at one end of a scale, with the digits that tell it from the other. */
char *card_scale_end(const struct map_scale *scale, double value);

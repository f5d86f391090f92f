/* The pictures on a source's card: its spectrum and its moment maps. `size` is that of their type. */
#pragma once

#include "render/overlay/marks.h"
#include "review/card.h"

/* The maps lie side by side in one image, each in a clear border and under a row that holds its colour bar. */
enum {
    CARD_MAP_PITCH = MEASURES_MAP_SIDE + 2,
    CARD_IMAGE_WIDTH = MEASURES_ORDERS * CARD_MAP_PITCH,
    CARD_IMAGE_HEIGHT = CARD_MAP_PITCH + 1,
};

/* RGBA, encoded and premultiplied, bottom row first. The card must have measures. The caller frees it. */
uint8_t *card_paint_image(const struct card *card);

void card_plot_spectrum(const struct sheet *sheet, const struct area *area, const struct card *card, int size);
double card_maps_height(double width, int size);
void card_plot_maps(const struct sheet *sheet, const struct area *area, const struct card *card, int size);

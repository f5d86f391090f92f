/* A small copy of a picture, read back without ever waiting for the GPU. */
#pragma once

#include "render/picture.h"

struct thumbnail {
    int width, height;
    int oversampling; /* pixels drawn along a side of each of its own */
    GLuint buffer;
    GLsync fence;
};

/* Starts copying the picture's first eye, in its own shape and as large as fits in `room`. */
bool thumbnail_start(struct thumbnail *thumbnail, const struct picture *picture, const int room[2], double dimmer,
                     struct error *err);
/* NULL until the copy has arrived. Then sRGB bytes, three a pixel and rows from the top, which the caller frees. */
uint8_t *thumbnail_take(const struct thumbnail *thumbnail);
void thumbnail_clear(struct thumbnail *thumbnail);

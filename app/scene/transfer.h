/* Every transfer function, declared once. A new one is a row here and a file in shaders/. */
#pragma once

#include <stdbool.h>

enum transfer_trait {
    TRANSFER_PROJECTS = 1 << 0,    /* one value stands for the whole ray, and hides nothing that is behind it */
    TRANSFER_WEIGHS_PATH = 1 << 1, /* a sample counts by the length of path that it stands for */
    TRANSFER_SEEKS_PEAK = 1 << 2,  /* only the highest or the lowest sample counts */
};

#define TRANSFERS(ROW)                                                                                                 \
    ROW(TRANSFER_MIP, "mip", "transfer_peak.glsl", TRANSFER_PROJECTS | TRANSFER_SEEKS_PEAK)                            \
    ROW(TRANSFER_AVIP, "avip", "transfer_avip.glsl", TRANSFER_WEIGHS_PATH)                                             \
    ROW(TRANSFER_MEAN, "mean", "transfer_mean.glsl", TRANSFER_PROJECTS | TRANSFER_WEIGHS_PATH)                         \
    ROW(TRANSFER_MIN, "min", "transfer_peak.glsl", TRANSFER_PROJECTS | TRANSFER_SEEKS_PEAK)                            \
    ROW(TRANSFER_FIRST, "first", "transfer_first.glsl", 0)                                                             \
    ROW(TRANSFER_SURFACE, "surface", "transfer_first.glsl", 0)

#define TRANSFER_CONSTANT(constant, word, shader, traits) constant,
enum transfer { TRANSFERS(TRANSFER_CONSTANT) TRANSFER_COUNT };

struct transfer_row {
    const char *shader;
    unsigned traits;
};

extern const struct transfer_row transfer_rows[TRANSFER_COUNT];
/* Ends with NULL. */
extern const char *const transfer_words[];

static inline bool transfer_has(enum transfer transfer, enum transfer_trait trait)
{
    return transfer_rows[transfer].traits & trait;
}

#include "scene/transfer.h"

#include <stddef.h>

#define AS_ROW(constant, word, shader, traits) {shader, traits},
const struct transfer_row transfer_rows[TRANSFER_COUNT] = {TRANSFERS(AS_ROW)};

#define AS_WORD(constant, word, shader, traits) word,
const char *const transfer_words[] = {TRANSFERS(AS_WORD) NULL};

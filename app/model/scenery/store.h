/* A volume's memory is one block, laid out as its file in the cache is: a header, the index, then the bricks. */
#pragma once

#include "base/error.h"
#include "model/scenery/scenery.h"

/* Gives a volume a zeroed index, and room for this many bricks. Room that is never written to takes no memory. */
bool store_create(struct scenery_volume *volume, size_t most_bricks, struct error *err);
void store_release(struct scenery_volume *volume); /* It may have none. */

/* The cache, in which `key` names a file. A file that is missing, damaged or larger than `most_bricks` is not read,
 * and one that cannot be written is only reported. */
bool store_load(struct scenery_volume *volume, const char *key, size_t most_bricks);
bool store_save(const struct scenery_volume *volume, const char *key, struct error *err);
/* Removes the files that have gone unused for longest, until the cache is within its limit. */
void store_trim(void);

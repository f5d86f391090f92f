/* Inflates a gzip file piece by piece into a scratch file, so that its size costs no memory. */
#pragma once

#include "base/job.h"

#include <stdint.h>

struct gzip;

/* Takes over the descriptor `archive`. The caller closes `*inflated`, where the contents will appear. */
struct gzip *gzip_open(int archive, int *inflated, struct progress *progress, struct error *err);
/* Inflates until `*size`, the count of bytes written so far, reaches `wanted` or the archive ends. */
bool gzip_inflate(struct gzip *gzip, int64_t wanted, int64_t *size, struct error *err);
/* Runs through the rest without keeping it: the checksum is at the end. */
bool gzip_verify(struct gzip *gzip, struct error *err);
void gzip_close(struct gzip *gzip); /* Accepts NULL. */

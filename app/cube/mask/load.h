/* Reading a mask, and placing it on a cube. */
#pragma once

#include "base/job.h"
#include "cube/labels.h"

/* 2 GB of them. A source finder's mask has a few hundred for each source. */
enum { MASK_MOST_RUNS = 1 << 27 };

/* `aligned` is from cube_align with ALIGN_MASK, and gets a note for whatever is assumed or left out. Values above 0
 * are ids, unless some are not whole: they then all stand for source 1. NULL on failure. */
struct labels *mask_load(struct cube *aligned, struct progress *progress, struct error *err);

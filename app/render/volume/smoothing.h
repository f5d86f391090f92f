/* Fills a smoothed volume from its unsmoothed one: one pass along each axis, done once. */
#pragma once

#include "render/volume/volume.h"

enum step smoothing_advance(struct volume *volume, struct error *err);
void smoothing_destroy(struct smoothing *smoothing); /* Accepts NULL. */

/* Choosing an encoding from a small sample, so that a cube is normally read only once. */
#pragma once

#include "cube/cube.h"
#include "cube/distribution.h"

bool probe_encoding(const struct cube *cube, const struct region *region, struct encoding *encoding, struct error *err);

/* Given what the whole cube turned out to hold, replaces an encoding that does not suit it, and returns true. */
bool probe_revise(const struct distribution *measured, struct encoding *encoding);

/* Shares out the light where projectors overlap, and raises the black elsewhere to match the overlaps. */
#pragma once

#include "venue/venue.h"

/* Finishes the warps of the outputs whose bits are set, which may be none yet for a screen or a frustum.
 * `inverses` holds, for each blended output that has a mesh, the warp from the master to the output. */
bool blend_outputs(struct venue *venue, struct warp *const *inverses, uint64_t wanted, struct error *err);

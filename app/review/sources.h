/* The sources that a content offers for review. The caller owns each catalogue; on failure it is NULL. */
#pragma once

#include "show/content.h"

/* Its catalogue, or else a row for each source that its mask's file has. Not for a scene of volumes. */
struct catalogue *sources_original(const struct content *content, struct error *err);

/* Those, in their places, and then any that the edits have added. `labels` may be NULL. */
struct catalogue *sources_edited(const struct content *content, struct catalogue *original, const struct labels *labels,
                                 struct error *err);

/* Both steps, with the mask as it is now, for pictures that no live review feeds. NULL too if there are no sources. */
struct catalogue *sources_present(const struct content *content);

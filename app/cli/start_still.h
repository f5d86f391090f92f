#pragma once

#include "cli/options.h"

/* What `vitrine start` does with no display: a stereo still, named after the source, here or else at home. */
bool start_still(const struct options *options, struct error *err);

#pragma once

#include "model/scenery/plan.h"

/* Evaluates one volume into its store, which has room for `most_bricks`. The program must be prepared. */
bool bricks_evaluate(const struct plan_volume *plan, struct scenery_volume *volume, size_t most_bricks,
                     struct share share, struct error *err);

/* Datasets that are scene graphs: joins the modeller to the cubes and settings that a graph can name. */
#pragma once

#include "model/scenery/plan.h"
#include "show/dataset.h"

/* Reads the graph and every file that it names, adding each fault to `faults`. The caller owns the result. */
struct plan *scene_graph_plan(const struct dataset *dataset, double detail, struct progress *progress,
                              GPtrArray *faults);
/* The same, but NULL if there is any fault. */
struct plan *scene_graph_read(const struct dataset *dataset, double detail, struct progress *progress,
                              struct error *err);

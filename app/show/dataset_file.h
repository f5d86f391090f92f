/* The dataset file format (docs/datasets.md). */
#pragma once

#include "base/config.h"
#include "show/dataset.h"

/* Fills a dataset whose source is set. Faults are reported as "file:line: message". */
bool dataset_file_read(struct dataset *dataset, const config_t *config, struct error *err);

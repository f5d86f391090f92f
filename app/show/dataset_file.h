/* The dataset file format (docs/datasets.md). */
#pragma once

#include "base/config.h"
#include "show/dataset.h"

/* Fills a dataset whose source is set, and adds each fault to the file's. */
void dataset_file_read(struct dataset *dataset, const config_t *config, const struct config_file *file);

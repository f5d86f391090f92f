/* For info.c, which describes a cube, and info_scene.c. */
#pragma once

#include "cli/options.h"
#include "show/dataset.h"

void info_row(const char *label, const char *format, ...) __attribute__((format(printf, 2, 3)));
void info_source_row(const char *source, bool is_model);

/* Takes over the dataset. */
bool info_describe_scene(const struct options *options, struct dataset *dataset, double detail, struct error *err);

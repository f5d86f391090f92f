/* The show file format (docs/shows.md). */
#pragma once

#include "base/config.h"
#include "show/show.h"

enum { SHOW_FORMAT = 1, SHOW_MOST_CUES = 999 };
static const double SHOW_LONGEST_S = 86400;

bool show_file_recognise(const config_t *config);
/* Fills a show whose source and overrides are set. Adds each fault as "file:line: message". */
void show_file_read(struct show *show, const config_t *config, bool checks_files, GPtrArray *faults);

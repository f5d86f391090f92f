/* Settings as dataset files and shows give them. */
#pragma once

#include "base/config.h"
#include "scene/patch.h"

/* Refuses the settings of the site, and finds the files that others name from the folder of `file`. */
bool settings_file_take(const struct config_file *file, struct patch *patch, const char *name, const char *text,
                        struct error *err);
/* Fails unless the source is a sound dataset whose cube's file is there. Reads no cube. */
bool settings_file_check_source(const char *source, struct error *err);

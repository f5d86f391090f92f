/* The datasets and shows on offer. */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <jansson.h>

enum { LISTING_MOST_FILES = 5000 };

/* Of datasets, then of shows. The caller frees them with g_strfreev. */
char **listing_bundled_names(void);

/* These append {"source", "title", "model", "kind"} for each dataset or show, and read no cube. */
void listing_add_bundled(json_t *list);
/* Dataset files and FITS files, by name. Sources that are in the list already are left out. */
bool listing_add_folder(json_t *list, const char *folder, struct error *err);

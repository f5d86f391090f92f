#pragma once

#include <glib.h>
#include <stdbool.h>

/* The sorted names in a folder that start with `prefix`, with a slash after each folder's. Hidden ones are listed only
 * if the prefix asks for them. The list is empty if the folder cannot be read. The caller frees it. */
GPtrArray *folder_list(const char *folder, const char *prefix, bool folders_only);

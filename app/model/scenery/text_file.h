/* The text files that a scene graph names. */
#pragma once

#include "base/error.h"

enum { TEXT_FILE_MAX_MB = 128 };

/* With no byte-order mark, and with \n alone between lines. Any encoding that keeps ASCII will do.
 * The caller frees it; on failure it is NULL. */
char *text_file_read(const char *path, struct error *err);

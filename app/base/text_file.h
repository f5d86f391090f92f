/* Text files that people write or save. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { TEXT_FILE_MAX_MB = 128 };

/* With no byte-order mark, and with \n alone between lines. UTF-16 with its mark becomes UTF-8, and any encoding that
 * keeps ASCII is left as it is. The caller frees it; on failure it is NULL. */
char *text_decode(const char *bytes, size_t size, struct error *err);
/* The same for a file. */
char *text_file_read(const char *path, struct error *err);

/* From an OSC message to the words of a command. */
#pragma once

#include "base/error.h"

#include <lo/lo.h>

#define OSC_ROOT "/vitrine/"

/* `path` is what follows OSC_ROOT. A button's release gives no words. The caller frees the result with g_strfreev; on
 * failure it is NULL. */
char **osc_words(const char *path, lo_message message, struct error *err);

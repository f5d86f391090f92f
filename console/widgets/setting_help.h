#pragma once

#include <jansson.h>

/* What a row of the table of settings accepts, in words. The caller frees it. */
char *setting_help_values(const json_t *setting);

#pragma once

#include <jansson.h>

/* Compact JSON with no line break in it, each real in the shortest form that reads back exactly. The caller frees it
 * with g_free. */
char *json_line(const json_t *value);

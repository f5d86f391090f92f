/* The groups of a show or a venue. */
#pragma once

#include "base/entry.h"

/* As entry_is_group, but any name in it other than these is a fault; `names` ends with NULL. */
bool entry_is_group_of(const struct config_file *file, const config_setting_t *entry, const char *what,
                       const char *const *names);

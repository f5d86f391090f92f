#pragma once

#include "scene/setting.h"

/* What a setting accepts, in words, with each choice in backquotes. The caller frees it. */
char *reference_values(const struct setting *setting);

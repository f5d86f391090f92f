/* What outlasts the console: one that is restarted in a dark room must not come up bright. */
#pragma once

#include "base/error.h"

bool preferences_night(void);
bool preferences_set_night(bool night, struct error *err);

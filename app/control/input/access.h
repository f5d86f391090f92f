/* What may be asked for by those who are not the operator. Both take a command's words, and say why not. */
#pragma once

#include "scene/setting.h"

/* OSC has no authentication, so it reaches no file but the bundled ones. */
bool access_for_osc(char *const *words, struct error *err);
/* Visitors change the look and the camera, but nothing of the site except its language, cursor and tool. */
bool access_for_visitor(char *const *words, struct error *err);
bool access_is_visitors_own(const struct setting *setting);

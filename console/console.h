#pragma once

#include "base/error.h"

/* The interactive console, until the operator leaves it. */
bool console_run(const char *socket_path, struct error *err);

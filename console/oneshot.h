#pragma once

#include "base/error.h"

/* Sends one command and prints its value. After `watch` it prints the events too, until the renderer ends. */
bool oneshot_run(const char *socket_path, char **command, struct error *err);

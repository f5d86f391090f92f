/* Keeps the screen from blanking. Both requests lapse with their connections, so a crash leaves nothing behind. */
#pragma once

#include <stdbool.h>

/* Start with zeroes. */
struct awake {
    bool is_on;
    struct sd_bus *bus;
};

/* Call it often, with the window's context current, and last with `is_on` false. It never waits. */
void awake_keep(struct awake *awake, bool is_on);

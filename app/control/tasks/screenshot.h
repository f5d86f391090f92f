/* A screenshot being drawn in slices, then saved by a worker. It is always of exact quality, at the window's size. */
#pragma once

#include "control/presenter.h"

struct screenshot *screenshot_start(const struct presenter *presenter, const struct scene *scene,
                                    struct content *content, struct content *previous_content, const char *path,
                                    struct error *err);
enum step screenshot_advance(struct screenshot *screenshot, double deadline_s, struct error *err);
void screenshot_destroy(struct screenshot *screenshot); /* Accepts NULL. */

/* What the subcommands that draw without a display share: the cube loads while the GL context starts. */
#pragma once

#include "cli/options.h"
#include "render/renderer.h"
#include "show/content.h"

struct batch {
    struct content *content;
    struct display *display;
    struct renderer *renderer;
};

/* Call batch_close whether or not this succeeds. */
bool batch_open(struct batch *batch, const struct scene *scene, const int size[2], struct error *err);
void batch_close(struct batch *batch);

/* Makes frames: draws each on this thread, while others compress and write those before it. */
#pragma once

#include "film/frames.h"
#include "render/still.h"

struct studio_desc {
    struct renderer *renderer;
    const struct reel *reel;
    const struct frames *frames;
    const struct ledger *ledger;
    struct still_desc still; /* all but the scene and its content */
    /* Called on this thread, in the order of drawing, once a frame is on disk. */
    bool (*note_frame)(void *context, int frame, struct error *err);
    void *context;
};

/* What the description points to must outlive the studio. */
struct studio *studio_create(const struct studio_desc *desc);
void studio_destroy(struct studio *studio); /* Accepts NULL. */

bool studio_shoot(struct studio *studio, int frame, struct error *err);
/* Waits until every frame is on disk. */
bool studio_finish(struct studio *studio, struct error *err);

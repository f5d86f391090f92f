/* A show as numbered frames or as a video. The ranks of a cluster take the frames in turn. */
#pragma once

#include "cluster/cluster.h"
#include "film/reel.h"
#include "render/still.h"

struct film_desc {
    const struct cluster *cluster;
    const char *output;
    struct reel reel;        /* not yet measured */
    struct still_desc still; /* all but the scene and its content */
    bool restarts;           /* frames of an earlier run are deleted, instead of kept or refused */
};

bool film_is_named_by(const char *output);

/* Every rank calls it. A failure before the first frame is returned on all of them; a later one ends them all. */
bool film_make(const struct film_desc *desc, struct error *err);

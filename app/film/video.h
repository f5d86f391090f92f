/* A video, which ffmpeg encodes from the frames on disk while later ones are being made. */
#pragma once

#include "film/frames.h"

struct video_desc {
    const char *path;
    const struct reel *reel;
    const struct frames *frames; /* their folder holds the video until it is whole */
    int width, height;
    bool is_deep; /* the frames have 16 bits */
};

/* Whether the name ends like a kind of video that can be written. */
bool video_is_named_by(const char *path);
/* Finds what would make it fail, before anything is written. */
bool video_check(const struct video_desc *desc, struct error *err);

/* What the description points to must outlive the video. NULL on failure. */
struct video *video_start(const struct video_desc *desc, struct error *err);
/* Says that the first `count` frames are on disk. Never waits. Fails once ffmpeg has. */
bool video_offer(struct video *video, int count, struct error *err);
/* Once all frames have been offered: waits for ffmpeg, and gives the video its name. */
bool video_finish(struct video *video, struct error *err);
/* Deletes an unfinished video. Accepts NULL. */
void video_destroy(struct video *video);

/* ffmpeg's command line. */
#pragma once

#include "film/reel.h"

bool ffmpeg_writes(const char *name);
/* To read PNGs from standard input, add the reel's narration, and write at `path` the kind of video that `name` ends
 * like. The caller frees it with g_strfreev. */
char **ffmpeg_command(const struct reel *reel, const char *name, const char *path, bool is_deep);

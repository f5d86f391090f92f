/* Sound files, in any format that libsndfile reads. */
#pragma once

#include "base/error.h"

#include <sndfile.h>

enum { SOUND_MOST_CHANNELS = 8 };

/* The caller calls sf_close. NULL on failure. */
SNDFILE *sound_file_open(const char *path, SF_INFO *info, struct error *err);
bool sound_file_measure(const char *path, double *length_s, struct error *err);

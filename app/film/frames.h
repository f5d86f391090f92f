/* A film's numbered frames on disk, with a hidden file beside them that holds their ledger. */
#pragma once

#include "film/ledger.h"

/* A frame's name is the prefix, its number from 1, and the suffix. */
struct frames {
    char *folder, *prefix, *suffix;
    int digits;
    int lock; /* a descriptor while the frames are claimed, else 0 */
};

/* Whether the output names numbered frames: a folder, or a .png with %06d or ###### in its name. */
bool frames_are_named_by(const char *output);
/* In a folder, they take `name`. */
void frames_name(struct frames *frames, const char *output, const char *name);
void frames_clear(struct frames *frames); /* Accepts zeroes. */
/* `frame` counts from 0. The caller frees it. */
char *frames_path(const struct frames *frames, int frame);

/* Makes the folder, and keeps other runs out. Frames with another ledger are refused, or with `restarts` deleted. */
bool frames_claim(struct frames *frames, const struct ledger *ledger, bool restarts, struct error *err);
/* For the other ranks: fails unless they see the folder that was claimed, and have the ledger that it holds. */
bool frames_check_claim(const struct frames *frames, const struct ledger *ledger, struct error *err);
/* Marks the frames that are there and whole, and returns how many are not. Deletes what a killed run half wrote. */
int frames_survey(const struct frames *frames, bool *is_done, int count);
/* Deletes the frames and their ledger, and the folder if that leaves it empty. */
void frames_discard(struct frames *frames);

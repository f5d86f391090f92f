#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Succeeds for a readable regular file, so that opening it cannot block. `size_bytes` may be NULL. */
bool file_check(const char *path, int64_t *size_bytes, struct error *err);

/* The whole file with a zero after it, which `size` does not count. The caller frees it; on failure it is NULL. */
char *file_read(const char *path, int max_mb, size_t *size, struct error *err);

/* Whether both names lead to one existing file, through links too. */
bool file_same(const char *a, const char *b);
/* Says that the file is an input, and so is not to be written. Returns false. */
bool file_refuse_input(const char *path, struct error *err);

/* Writes the whole file atomically: a reader sees the old contents or the new, never a part. */
bool file_replace(const char *path, const void *bytes, size_t size, struct error *err);
/* The same, and it is on the disk when this returns, so that it outlasts a power cut. */
bool file_replace_durably(const char *path, const void *bytes, size_t size, struct error *err);

/* Whether the name ends in `extension` (given in lower case, with its dot), in any case. */
bool file_has_extension(const char *path, const char *extension);

/* A name that a file in `folder` gives. No shell has seen it, so ~/ is filled in here. The caller frees it. */
char *file_resolve(const char *name, const char *folder);
/* A name that somebody typed, found from the working directory. ~/ is filled in unless a folder has that very name.
 * The caller frees it. */
char *file_absolute(const char *name);

/* Tells one saved state of a file from another. All zeroes where there is no file. */
struct file_stamp {
    int64_t inode, size, changed_s, changed_ns;
};

/* A path that is not absolute is taken for a bundled name. */
struct file_stamp file_stamp_of(const char *path);

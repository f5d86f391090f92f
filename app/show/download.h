/* A cube that a dataset names by its address: what it must be, and where it is kept once `vitrine fetch` has got it. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* Strings are NULL where the dataset does not say. */
struct download {
    char *url;
    char *sha256; /* in lower case */
    char *terms;
    int64_t bytes;
};

bool download_check_url(const char *text, struct error *err);
/* The caller frees *sha256. */
bool download_parse_sha256(const char *text, char **sha256, struct error *err);
bool download_parse_bytes(const char *text, int64_t *bytes, struct error *err);
/* Succeeds if it has all that it needs, or nothing at all. */
bool download_check_whole(const struct download *download, struct error *err);
void download_clear(struct download *download);

/* The caller frees both. A file's name starts with its checksum, so no dataset can replace another's cube. */
char *download_folder(void);
char *download_path(const struct download *download);

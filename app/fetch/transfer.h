/* Gets one file over HTTPS. It takes its place only once it is whole and has the right checksum. */
#pragma once

#include "show/download.h"

struct transfer_desc {
    const struct download *download;
    const char *url;                                 /* the download's own, or a mirror's */
    void (*report)(void *context, int64_t received); /* called often, with a count of bytes */
    void *context;
};

bool transfer_run(const struct transfer_desc *desc, struct error *err);
/* Whether the file is in its place, with the right checksum. It reads all of it. */
bool transfer_is_done(const struct download *download);

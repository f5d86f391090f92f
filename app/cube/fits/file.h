/* The bytes of a FITS file, plain or gzipped, and the HDUs in it. */
#pragma once

#include "base/job.h"
#include "cube/fits/header.h"

#include <fitsio.h>
#include <stdint.h>

enum { FITS_MAX_AXES = 9 };

struct gzip;

struct fits_file {
    int descriptor;
    int64_t size;      /* of a gzipped file: as much as has been inflated */
    struct gzip *gzip; /* NULL once there is nothing more to inflate */
};

struct fits_hdu {
    int index;
    struct header *header;
    bool is_image; /* plain or tiled; the next three members then describe the image */
    int bitpix;
    int axis_count;
    int64_t length[FITS_MAX_AXES];
    bool is_tiled;
    int64_t header_start, data_start, data_bytes;
};

bool fits_file_open(struct fits_file *file, const char *path, struct progress *progress, struct error *err);
/* Makes the first `size` bytes readable, as far as the file has them. */
bool fits_file_reach(struct fits_file *file, int64_t size, struct error *err);
/* Ends inflating, and checks the archive's checksum. */
bool fits_file_settle(struct fits_file *file, struct error *err);
/* Safe from many threads. */
bool fits_file_read(const struct fits_file *file, int64_t offset, void *bytes, size_t size, struct error *err);
void fits_file_close(struct fits_file *file);

/* Turns a cfitsio status into a result. */
bool fits_status_check(int status, const char *doing, struct error *err);

/* Reads the HDU that follows `*hdu` in its place; start from {0}. After the last, hdu->header is NULL. */
bool fits_hdu_next(struct fits_file *file, struct fits_hdu *hdu, struct error *err);
/* Fails, naming both sizes, unless the file holds all of the HDU's data. */
bool fits_hdu_check_complete(struct fits_file *file, const struct fits_hdu *hdu, struct error *err);
void fits_hdu_clear(struct fits_hdu *hdu);

/* A whole column, as doubles, of the table with that EXTNAME. `unit` receives its TUNIT. */
GArray *fits_table_column(struct fits_file *file, const char *table, const char *column, char unit[FLEN_VALUE],
                          struct error *err);

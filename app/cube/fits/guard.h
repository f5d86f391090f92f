/* cfitsio trusts what it reads, and crashes on a damaged table or tile. So it reads in a process of its own, another
 * run of this program, whose crash is only an error here. */
#pragma once

#include "cube/fits/file.h"

/* Runs in the other process, where no pointer of the caller's means anything. NULL on failure. */
typedef GBytes *fits_task(fitsfile *fits, const void *request, struct error *err);

struct fits_guard;

/* For one HDU, and for one thread at a time. */
struct fits_guard *fits_guard_open(const struct fits_file *file, int hdu, struct error *err);
void fits_guard_close(void *guard); /* Accepts NULL. */

/* The caller owns the task's result. After a failure the guard is only fit to be closed. */
GBytes *fits_guard_run(struct fits_guard *guard, fits_task *task, const void *request, size_t request_bytes,
                       struct error *err);
/* Opens a guard for this task alone. */
GBytes *fits_guard_run_once(const struct fits_file *file, int hdu, fits_task *task, const void *request,
                            size_t request_bytes, struct error *err);

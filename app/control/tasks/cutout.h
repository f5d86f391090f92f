/* The command `save-crop`. */
#pragma once

#include "control/command.h"
#include "cube/fits.h"

bool command_save_crop(struct call *call, struct error *err);

/* The absolute name of a FITS file to be written, or NULL if it does not end as one. The caller frees it. */
char *cutout_path(const char *name, const char *what, struct error *err);
/* Refuses a name that is taken. */
bool cutout_write_new(const struct fits_part *part, const char *path, struct error *err);

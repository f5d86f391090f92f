/* The catalogue with the verdicts and what is measured, as a VOTable or CSV (docs/catalogues.md). */
#pragma once

#include "cube/labels.h"
#include "review/verdicts.h"
#include "show/content.h"

struct export_desc {
    const char *path;              /* ends in .xml, .vot or .csv */
    const struct content *content; /* gives the cube, and the files that must not be replaced */
    const struct catalogue *catalogue;
    const struct labels *labels; /* as edited; NULL measures nothing */
    struct verdicts *verdicts;   /* may be NULL; must stay open meanwhile */
    struct progress *progress;
};

/* Whether the name will do. It does not wait. */
bool export_check(const struct export_desc *desc, struct error *err);
/* Checks, measures every source and writes the file atomically. For a worker. */
bool export_write(const struct export_desc *desc, struct error *err);

/* What a SOURCE stands for: a FITS file, a dataset file or a bundled dataset. */
#pragma once

#include "base/config.h"
#include "base/job.h"
#include "cube/cube.h"
#include "scene/patch.h"
#include "show/download.h"

enum nature { NATURE_UNSAID, NATURE_OBSERVATION, NATURE_MODEL };

struct dataset_line {
    char *range, *rest, *continuum;
};

/* Strings are NULL where the dataset does not say. */
struct dataset {
    char *source; /* a bundled name or an absolute file name */
    char *title, *credit;
    char *file;               /* absolute */
    struct download download; /* if it has a url, `file` is where it is kept */
    char *model;              /* the generator, where there is no file */
    /* A scene graph, in place of either. It is part of `config`, and names the files in `graph_files`. */
    const config_setting_t *graph;
    config_t *config;
    GPtrArray *graph_files;
    uint64_t seed;
    int shape[3];
    enum nature nature;
    struct dataset_line line;       /* the part of the spectrum to show */
    struct dataset_line ratio_line; /* the part to use when this dataset is the second cube of a ratio */
    struct patch settings;
};

/* Reads the description only, never the cube. The caller owns the result; on failure it is NULL. */
struct dataset *dataset_read(const char *source, struct error *err);
void dataset_destroy(struct dataset *dataset); /* Accepts NULL. */
/* Fills an empty array with a string for each fault in the description, and for each missing file that it names. */
void dataset_list_faults(const char *source, GPtrArray *faults);

/* Fails, and says how to fetch it, where the dataset is a download that is not on this machine. */
bool dataset_check_fetched(const struct dataset *dataset, struct error *err);
/* The same for every source that a scene names. */
bool dataset_check_all_fetched(const struct scene *scene, struct error *err);
/* The scene's own source, then those of its settings. The strings are the scene's; the caller owns the array. */
GPtrArray *dataset_sources_of(const struct scene *scene);

/* Whether the file is the dataset's description, its cube or a file of its scene graph. */
bool dataset_reads_file(const struct dataset *dataset, const char *path);

/* Makes `scene` show this dataset: resets what belonged to the last one, applies its settings, then `overrides`. */
void dataset_enter(const struct dataset *dataset, const struct patch *overrides, struct scene *scene);

/* Zero means the default. */
struct dataset_open_desc {
    const char *hdu, *stokes; /* by default the dataset's own choice */
    bool for_ratio, for_mask;
    struct progress *progress;
};

/* The caller owns the result; on failure it is NULL. A scene graph has no cube to open. */
struct cube *dataset_open(const struct dataset *dataset, const struct dataset_open_desc *desc, struct error *err);

/* The name of each bundled dataset. The caller frees them with g_strfreev. */
char **dataset_bundled_names(void);
/* Where a user's datasets, recorded cues and bookmarks are kept. The caller frees it. */
char *dataset_own_folder(void);
/* A bundled name as it is; a file name made absolute from `folder` (NULL: the working directory). */
char *dataset_resolve_source(const char *source, const char *folder);

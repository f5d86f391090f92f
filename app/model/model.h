/* Cubes and tables that are generated, not observed. */
#pragma once

#include "base/job.h"
#include "cube/cube.h"

/* Zero means the default. */
struct model_desc {
    const char *name;
    uint64_t seed; /* the same seed gives the same voxels, on any number of cores */
    int shape[3];  /* the object keeps its place on the sky and in velocity, and is sampled more or less finely */
    struct progress *progress;
};

/* The caller frees them with g_strfreev. */
char **model_names(void);

enum model_kind { MODEL_UNKNOWN, MODEL_CUBE, MODEL_MASK, MODEL_TABLE };
enum model_kind model_kind(const char *name);

/* The caller owns the result; on failure it is NULL and err says why, listing the models if the name is unknown. */
struct cube *model_generate(const struct model_desc *desc, struct error *err);
/* The text of a MODEL_TABLE, which the caller g_frees; on failure it is NULL. */
char *model_generate_table(const struct model_desc *desc, struct error *err);

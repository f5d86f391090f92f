/* A scenery's volumes and stars, as the tables that shaders read. */
#pragma once

#include "render/scenery/pages.h"

/* A point as two floats, whose difference from another such pair loses nothing to their distance from zero. */
struct fine_point {
    float coarse[3], rest[3];
};

/* As shaders/scenery_volume.glsl reads it. */
struct volume_row {
    struct {
        float to_voxel[3], coarse_origin;
    } axes[3];
    float rest_of_origin[3], scale;
    int32_t shape[3], first_word;
    float is_aerosol, anisotropy, unused[2];
};

/* As shaders/stars.comp reads it. */
struct star_row {
    float coarse[3], magnitude;
    float rest[4], color[4];
};

/* Stars come in batches of near neighbours, so that rays can pass a whole batch by. */
enum { STAR_BATCH = 32 };

struct fine_point fine_point_of(vec3 point);

/* The caller frees both. */
struct volume_row *rows_of_volumes(const struct scenery *scenery, const struct pages *pages);
struct star_row *rows_of_stars(const struct scenery *scenery);

/* A scene as its dataset file describes it, ready to be voxelised. */
#pragma once

#include "base/config.h"
#include "model/scenery/program.h"
#include "model/scenery/scenery.h"

enum { PLAN_CUBE_COLORS = 17 };

/* A data cube, as its own settings show it. */
struct plan_cube {
    struct lookup *brightness; /* from 0 to 1 */
    struct transform voxel_to_scene;
    double extinction; /* per unit of length, at full brightness */
    bool is_colored_by_depth;
    vec3 colors[PLAN_CUBE_COLORS]; /* from faint to bright, or from near to far */
};

/* `range` is the values at which brightness is 0 and 1, or NULL for the cube's own levels. */
typedef bool plan_cube_reader(void *context, const char *source, const double *range, struct plan_cube *cube,
                              struct error *err);

struct plan_desc {
    double detail; /* a factor on every resolution */
    /* NULL leaves every file unread, and scatters nothing. Such a plan is good only for its faults and its files. */
    plan_cube_reader *read_cube;
    void *context;
};

struct plan_volume {
    struct scenery_volume volume; /* with no bricks yet */
    struct program *program;
    slot channels[4];
    vec3 centre, size; /* its box, in the graph's coordinates */
    double gain;       /* from the graph's values to texels */
};

struct plan {
    GArray *volumes, *stars;
    struct scenery rest; /* the unit, the lights and the sky */
    GPtrArray *files;    /* the full name of each OBJ, image and catalogue */
};

/* Reads the group `scene`, adding each fault to the file's. The caller owns the result, which is never NULL. */
struct plan *plan_read(const config_setting_t *scene, const struct config_file *file, const struct plan_desc *desc);
void plan_destroy(struct plan *plan); /* Accepts NULL. */

static inline struct plan_volume *plan_volume_at(const struct plan *plan, size_t index)
{
    return &g_array_index(plan->volumes, struct plan_volume, index);
}

/* Writes out what a scene is loaded as, so that the Python tests can compare every voxel and star:
 *     dump_scenery SOURCE DETAIL OUT
 * OUT gets each volume's index and bricks in turn, and the rest goes to standard output as JSON. */
#include "scene/setting.h"
#include "show/content.h"

#include <jansson.h>

static json_t *vector_json(vec3 vector)
{
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

static json_t *dump_volume(const struct scenery_volume *volume, FILE *out)
{
    const struct transform *place = &volume->voxel_to_scene;
    fwrite(volume->index, sizeof *volume->index, scenery_volume_cells(volume), out);
    fwrite(volume->bricks, sizeof *volume->bricks, volume->brick_count, out);
    return json_pack("{ss sb s[iii] sf si s[ooo] so}", "name", volume->name, "is_aerosol",
                     volume->medium == MEDIUM_AEROSOL, "shape", volume->shape[0], volume->shape[1], volume->shape[2],
                     "scale", volume->scale, "brick_count", (int)volume->brick_count, "axes",
                     vector_json(place->axis[0]), vector_json(place->axis[1]), vector_json(place->axis[2]), "origin",
                     vector_json(place->origin));
}

static void dump(const struct scenery *scenery, FILE *out)
{
    json_t *volumes = json_array(), *stars = json_array();
    for (size_t i = 0; i < scenery->volume_count; i++)
        json_array_append_new(volumes, dump_volume(scenery->volumes + i, out));
    for (size_t i = 0; i < scenery->star_count; i++) {
        const struct scenery_star *star = scenery->stars + i;
        json_array_append_new(
            stars, json_pack("[ofo]", vector_json(star->position), star->magnitude, vector_json(star->color)));
    }
    json_auto_t *all = json_pack("{so so}", "volumes", volumes, "stars", stars);
    json_dumpf(all, stdout, 0);
}

int main(int count, char **arguments)
{
    if (count != 4)
        return 2;
    struct data_key key = scene_default().look.data;
    g_strlcpy(key.source, arguments[1], sizeof key.source);
    key.detail = g_ascii_strtod(arguments[2], NULL);
    struct error err;
    struct content *content = content_load(&key, NULL, NULL, &err);
    if (!content) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    FILE *out = fopen(arguments[3], "wb");
    dump(content_scenery(content), out);
    content_unref(content);
    return fclose(out) != 0;
}

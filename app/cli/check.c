/* vitrine check */
#include "cli/options.h"
#include "show/content.h"

#include <stdio.h>

bool check_run(const struct options *options, struct error *err)
{
    struct scene scene;
    if (!options_scene(options, &scene, err))
        return false;
    const struct data_key *key = &scene.look.data;
    struct cube *first =
        look_check_files(&scene.look, err) ? content_open_cube(key, ROLE_FIRST, NULL, NULL, NULL, err) : NULL;
    bool ok = first != NULL;
    for (enum role role = ROLE_SECOND; ok && role < ROLE_COUNT; role++) {
        if (!*data_key_source(key, role))
            continue;
        struct cube *other = content_open_cube(key, role, first, NULL, NULL, err);
        ok = other != NULL;
        cube_unref(other);
    }
    cube_unref(first);
    if (ok)
        puts("no faults found");
    return ok;
}

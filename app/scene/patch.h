/* Some settings with their values: what a command line or a dataset file asks for. */
#pragma once

#include "scene/setting.h"

struct patch {
    struct scene values;
    bool is_set[SETTINGS_MAX];
};

/* Returns the setting, or NULL if the name or the value is wrong. */
const struct setting *patch_set(struct patch *patch, const char *name, const char *text, struct error *err);
/* The same for "NAME=VALUE". */
const struct setting *patch_assign(struct patch *patch, const char *assignment, struct error *err);

/* Adds the settings of `over`, which win. */
void patch_merge(struct patch *patch, const struct patch *over);
void patch_apply(const struct patch *patch, struct scene *scene);

static inline bool patch_has(const struct patch *patch, const struct setting *setting)
{
    return patch->is_set[setting - settings];
}

/* Records the scene's present value of one setting. */
void patch_take(struct patch *patch, const struct setting *setting, const struct scene *scene);

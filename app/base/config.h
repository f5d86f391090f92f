/* Reading libconfig files as people save them. */
#pragma once

#include "base/embedded.h"
#include "base/error.h"

#include <glib.h>
#include <libconfig.h>

enum { CONFIG_MAX_BYTES = 1 << 20 };

/* The caller calls config_destroy, whether or not these succeed. */
bool config_load(config_t *config, const char *path, struct error *err);
/* `source` is the name of one of the bundle's files, or else a path. */
bool config_load_source(config_t *config, const struct embedded_file *bundle, const char *source, struct error *err);

/* A file being read, and the faults found in it so far. */
struct config_file {
    const char *name;
    GPtrArray *faults; /* of strings */
    bool checks_files; /* a file that it names must be there */
};

/* "file:line", with the included file's name if the setting is from one. The caller frees it. */
char *config_place(const struct config_file *file, const config_setting_t *setting);
/* Adds "file:line: message" to the faults. Returns false. */
bool config_fault(const struct config_file *file, const config_setting_t *setting, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* By file and line. */
void config_sort_faults(GPtrArray *faults);
/* Succeeds if there is none. Otherwise err is the earliest, and says how many more there are. */
bool config_first_fault(GPtrArray *faults, struct error *err);

/* In lower case. libconfig names cannot hold a dot, so a hyphen or an underscore stands for one. The caller frees it.
 */
char *config_dotted_name(const config_setting_t *setting);
/* The entry of a group that has this name, with dots or hyphens, or NULL. */
const config_setting_t *config_member(const config_setting_t *group, const char *name);

static inline const config_setting_t *config_item(const config_setting_t *list, int index)
{
    return config_setting_get_elem(list, (unsigned)index);
}

/* Visits each value in a group and in the groups within it, whose names add to its own. A failure is a fault. */
typedef bool config_visitor(void *context, const char *name, const char *text, struct error *err);
void config_walk(const struct config_file *file, const config_setting_t *group, config_visitor *visit, void *context);
/* The same, passing over one entry, which may be NULL. */
void config_walk_except(const struct config_file *file, const config_setting_t *group, const config_setting_t *except,
                        config_visitor *visit, void *context);

/* A value as the command line would have it: numbers exactly, booleans as on and off, lists with commas.
 * NULL for a group. The caller frees it. */
char *config_text(const config_setting_t *setting);

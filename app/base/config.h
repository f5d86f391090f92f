/* Reading libconfig files as people save them. */
#pragma once

#include "base/error.h"

#include <libconfig.h>

/* `name` is what messages call the text. The caller calls config_destroy, whether or not these succeed. */
bool config_parse(config_t *config, const char *name, const char *text, struct error *err);
bool config_load(config_t *config, const char *path, struct error *err);

/* Puts "name:line: " before the message, or the included file's name if the setting is from one. Returns false. */
bool config_blame(const config_setting_t *setting, const char *name, struct error *err);

/* A value as the command line would have it: numbers exactly, booleans as on and off, lists with commas.
 * NULL for a group. The caller frees it. */
char *config_text(const config_setting_t *setting);

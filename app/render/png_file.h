/* PNG files that record how they were made. */
#pragma once

#include "render/recipe.h"

/* Whether a still of this content may be written there: a .png in a folder that exists, and none of its inputs. */
bool png_check_path(const char *path, const struct content *content, const struct venue *venue, struct error *err);

/* Writes a finished still atomically. Touches no GL, so a worker can call it. */
bool png_save(const struct still *still, const char *path, struct error *err);

/* What png_save recorded. */
bool png_read_recipe(const char *path, struct recipe *recipe, struct error *err);

/* Programs made from the files in shaders/, specialised by defines, and cached. */
#pragma once

#include "render/gl.h"
#include "render/step.h"

#include <glib.h>

struct shaders;

struct shaders *shaders_create(void);
void shaders_destroy(struct shaders *shaders);

/* A name ending in .frag is linked with the .vert of that name, or else with screen.vert. `defines` is GLSL.
 * Starts compiling, without waiting where the driver allows. Once done, the program is in use. */
enum step shader_try(struct shaders *shaders, const char *name, const char *defines, struct error *err);
/* The same, but waits. */
bool shader_use(struct shaders *shaders, const char *name, const char *defines, struct error *err);

void shader_define(GString *defines, const char *name, int value);
/* For a line `#include NAME`. */
void shader_define_file(GString *defines, const char *name, const char *file);
/* Defines a C constant under its own name. */
#define SHADER_CONSTANT(defines, name) shader_define(defines, #name, name)

/* Small conveniences over OpenGL. */
#pragma once

#include "base/error.h"
#include "base/vector.h"

#include <glad/gl.h>
#include <stddef.h>

/* These return 0, and say why, if the GPU has no room. */
GLuint gl_texture(GLenum kind, GLenum format, const int size[3], struct error *err);

/* A buffer that compute shaders write, with a texture through which others read it. */
struct gl_array {
    GLuint buffer, texture;
    size_t bytes;
};
bool gl_array_create(struct gl_array *array, GLenum format, size_t bytes, struct error *err);
/* One that is only read. `bytes` may be 0. */
bool gl_array_load(struct gl_array *array, GLenum format, const void *data, size_t bytes, struct error *err);
void gl_array_clear(struct gl_array *array);

/* A 2D texture that is made again when another size is wanted. */
struct gl_image {
    GLuint texture;
    int width, height;
};
bool gl_image_fit(struct gl_image *image, GLenum format, int width, int height, struct error *err);
void gl_image_clear(struct gl_image *image);

/* Uniforms of the program in use. A name that the compiler has optimised away is ignored. */
GLint gl_uniform(const char *name);
void gl_set_int(const char *name, int value);
void gl_set_ivec3(const char *name, const int value[3]);
void gl_set_float(const char *name, double value);
void gl_set_vec2(const char *name, double x, double y);
void gl_set_vec3(const char *name, vec3 value);
void gl_set_vec4(const char *name, vec3 xyz, double w);
void gl_set_mat3(const char *name, const vec3 columns[3]);

/* Runs the program in use (shaders/sweep.glsl) on up to `most` items from *cursor on, and moves the cursor. */
void gl_sweep(int *cursor, int total, int most);

#include "render/gl.h"

#include "base/floats.h"

#include <glib.h>

enum { SWEEP_GROUP = 64, MOST_GROUPS = 65535 };

static void forget_errors(void)
{
    /* A lost context reports an error for ever. */
    for (int i = 0; i < 8 && glGetError() != GL_NO_ERROR; i++)
        continue;
}

GLuint gl_texture(GLenum kind, GLenum format, const int size[3], struct error *err)
{
    GLuint texture;
    forget_errors();
    glCreateTextures(kind, 1, &texture);
    if (kind == GL_TEXTURE_1D)
        glTextureStorage1D(texture, 1, format, size[0]);
    else if (kind == GL_TEXTURE_2D)
        glTextureStorage2D(texture, 1, format, size[0], size[1]);
    else
        glTextureStorage3D(texture, 1, format, size[0], size[1], size[2]);
    if (glGetError() != GL_NO_ERROR) {
        glDeleteTextures(1, &texture);
        error_set(err, "the GPU has no room for a texture of %dx%dx%d", size[0], size[1], size[2]);
        return 0;
    }
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE);
    return texture;
}

bool gl_array_create(struct gl_array *array, GLenum format, size_t bytes, struct error *err)
{
    return gl_array_load(array, format, NULL, bytes, err);
}

bool gl_array_load(struct gl_array *array, GLenum format, const void *data, size_t bytes, struct error *err)
{
    gl_array_clear(array);
    forget_errors();
    glCreateBuffers(1, &array->buffer);
    glNamedBufferStorage(array->buffer, bytes ? (GLsizeiptr)bytes : 16, bytes ? data : NULL, 0);
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &array->texture);
    glTextureBuffer(array->texture, format, array->buffer);
    array->bytes = bytes;
    if (glGetError() == GL_NO_ERROR)
        return true;
    gl_array_clear(array);
    return error_set(err, "the GPU has no room for a buffer of %zu MB", bytes >> 20);
}

void gl_array_clear(struct gl_array *array)
{
    glDeleteTextures(1, &array->texture);
    glDeleteBuffers(1, &array->buffer);
    *array = (struct gl_array){0};
}

bool gl_image_fit(struct gl_image *image, GLenum format, int width, int height, struct error *err)
{
    if (!image->texture || image->width != width || image->height != height) {
        gl_image_clear(image);
        *image = (struct gl_image){gl_texture(GL_TEXTURE_2D, format, (int[]){width, height, 1}, err), width, height};
    }
    return image->texture != 0;
}

void gl_image_clear(struct gl_image *image)
{
    glDeleteTextures(1, &image->texture);
    *image = (struct gl_image){0};
}

GLint gl_uniform(const char *name)
{
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}

void gl_set_int(const char *name, int value)
{
    glUniform1i(gl_uniform(name), value);
}

void gl_set_ivec3(const char *name, const int value[3])
{
    glUniform3iv(gl_uniform(name), 1, value);
}

void gl_set_float(const char *name, double value)
{
    glUniform1f(gl_uniform(name), floats_narrow(value));
}

void gl_set_vec2(const char *name, double x, double y)
{
    glUniform2f(gl_uniform(name), floats_narrow(x), floats_narrow(y));
}

void gl_set_vec3(const char *name, vec3 value)
{
    glUniform3f(gl_uniform(name), floats_narrow(value.x), floats_narrow(value.y), floats_narrow(value.z));
}

void gl_set_vec4(const char *name, vec3 xyz, double w)
{
    glUniform4f(gl_uniform(name), floats_narrow(xyz.x), floats_narrow(xyz.y), floats_narrow(xyz.z), floats_narrow(w));
}

void gl_set_mat3(const char *name, const vec3 columns[3])
{
    float numbers[9];
    for (int i = 0; i < 9; i++)
        numbers[i] = floats_narrow(columns[i / 3].at[i % 3]);
    glUniformMatrix3fv(gl_uniform(name), 1, GL_FALSE, numbers);
}

void gl_sweep(int *cursor, int total, int most)
{
    int end = *cursor + MIN(total - *cursor, most);
    while (*cursor < end) {
        int count = MIN(end - *cursor, SWEEP_GROUP * MOST_GROUPS);
        glUniform2i(gl_uniform("sweep_items"), *cursor, *cursor + count);
        glDispatchCompute((GLuint)(count + SWEEP_GROUP - 1) / SWEEP_GROUP, 1, 1);
        *cursor += count;
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

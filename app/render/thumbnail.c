#include "render/thumbnail.h"

#include "render/output.h"

/* Enough that stars and thin lines are averaged in, and not hit or missed. */
enum { DRAWN_SIDE = 320 };

static size_t drawn_bytes(const struct thumbnail *thumbnail)
{
    size_t side = (size_t)thumbnail->oversampling;
    return 4 * side * side * (size_t)thumbnail->width * (size_t)thumbnail->height;
}

static void start_reading(struct thumbnail *thumbnail, const struct target *target)
{
    glCreateBuffers(1, &thumbnail->buffer);
    glNamedBufferStorage(thumbnail->buffer, (GLsizeiptr)drawn_bytes(thumbnail), NULL,
                         GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, thumbnail->buffer);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    thumbnail->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

bool thumbnail_start(struct thumbnail *thumbnail, const struct picture *picture, const int room[2], double dimmer,
                     struct error *err)
{
    double aspect = output_eye_aspect(picture), rows = fmin(room[0] / aspect, room[1]);
    int width = (int)fmax(round(rows * aspect), 1), height = (int)fmax(round(rows), 1);
    int oversampling = MAX(DRAWN_SIDE / MAX(width, height), 1);
    *thumbnail = (struct thumbnail){.width = width, .height = height, .oversampling = oversampling};

    struct own_target own = {.target = {.width = width * oversampling, .height = height * oversampling}};
    bool ok = own_target_create(&own, err) && output_eye(picture, 0, &own.target, dimmer, err);
    if (ok)
        start_reading(thumbnail, &own.target);
    own_target_clear(&own);
    return ok;
}

/* The mean of squares is close to a mean in linear light, and keeps an even colour exactly. */
static void average_block(const uint8_t *corner, int side, int row_bytes, uint8_t rgb[3])
{
    int64_t totals[3] = {0};
    for (int y = 0; y < side; y++) {
        for (const uint8_t *pixel = corner + y * row_bytes; pixel < corner + y * row_bytes + 4 * side; pixel += 4)
            for (int channel = 0; channel < 3; channel++)
                totals[channel] += pixel[channel] * pixel[channel];
    }
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (uint8_t)lround(sqrt((double)totals[channel]) / side);
}

uint8_t *thumbnail_take(const struct thumbnail *thumbnail)
{
    if (glClientWaitSync(thumbnail->fence, 0, 0) == GL_TIMEOUT_EXPIRED)
        return NULL;
    int width = thumbnail->width, height = thumbnail->height, side = thumbnail->oversampling;
    uint8_t *pixels = g_malloc0(3 * (size_t)width * (size_t)height);
    /* This fails only with the context lost, when the audience sees black too. */
    const uint8_t *drawn = glMapNamedBuffer(thumbnail->buffer, GL_READ_ONLY);
    for (int y = 0; drawn && y < height; y++)
        for (int x = 0; x < width; x++)
            average_block(drawn + 4 * side * (y * side * width + x), side, 4 * side * width,
                          pixels + 3 * ((height - 1 - y) * width + x));
    glUnmapNamedBuffer(thumbnail->buffer);
    return pixels;
}

void thumbnail_clear(struct thumbnail *thumbnail)
{
    glDeleteSync(thumbnail->fence);
    glDeleteBuffers(1, &thumbnail->buffer);
    *thumbnail = (struct thumbnail){0};
}

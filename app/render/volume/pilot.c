#include "render/volume/pilot.h"

#include "base/floats.h"

enum { PILOT_RAYS = 512 };

/* Rays that met only blanks are left out. */
static float usual_peak(float peaks[PILOT_RAYS][2], int side)
{
    float found[PILOT_RAYS];
    size_t count = 0;
    for (int i = 0; i < PILOT_RAYS; i++)
        if (peaks[i][side] > -half_to_float(HALF_MAX))
            found[count++] = peaks[i][side];
    floats_sort(found, count);
    return count ? found[(size_t)((double)count * PILOT_MISSES)] : -INFINITY;
}

enum step pilot_advance(struct volume *volume, struct error *err)
{
    if (volume->is_piloted)
        return STEP_DONE;
    STEP_THROUGH(volume_use_blocks(volume, &volume->bricks[volume->brick_count / 2], "pilot.comp", err));
    float peaks[PILOT_RAYS][2];
    struct gl_array array = {0};
    if (!gl_array_create(&array, GL_RG32F, sizeof peaks, err))
        return STEP_FAILED;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, array.buffer);
    gl_sweep(&(int){0}, PILOT_RAYS, PILOT_RAYS);
    glGetNamedBufferSubData(array.buffer, 0, sizeof peaks, peaks);
    gl_array_clear(&array);
    for (int side = 0; side < 2; side++)
        volume->usual_peaks[side] = usual_peak(peaks, side);
    volume->is_piloted = true;
    return STEP_WORKED;
}

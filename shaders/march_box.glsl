// Marching with a mean along the ray. A mean can pass the threshold only if one of its readings does, so `run` holds
// the readings that may, and the march starts as far before it as the box reaches.

float window_next = -1e9; // the sample that the window is ready for
float surplus = 0;        // the most by which any stretch of readings that ends at the newest exceeds the threshold

void push_reading(Ray ray, float index)
{
    vec4 reading = read_at(ray_point(ray, path_of(ray, index)));
    window_push(reading);
    surplus = max(surplus, 0) + (reading.x - thresholds.x) * reading.y;
}

float march(inout vec4 state, Ray ray, vec2 run, vec2 limits, float voxels)
{
    float index = max(run.x - BOX_REACH, limits.x), end = min(run.y + BOX_REACH, limits.y);
    if (index >= end)
        return limits.x;
    for (float filling = max(index - 2 * BOX_REACH, window_next); filling < index; filling++)
        push_reading(ray, filling + BOX_REACH);
    // Past the run, readings only lower the mean, so once the surplus is spent nothing more can pass.
    for (; index < end && (index + BOX_REACH < run.y || surplus > -1e-3) && !transfer_is_done(state); index++) {
        push_reading(ray, index + BOX_REACH);
        float path = path_of(ray, index);
        transfer_add(state, ray, path, filter_reading(window_mean(), ray_point(ray, path)), voxels);
    }
    return window_next = index;
}

// From readings to samples: the mean along the ray, the mask and the thresholds.

HELD(vec2, thresholds);
HELD(float, second_threshold);
HELD(vec3, ratio_terms); // where each cube's zero is stored, and the ratio of their scales

const int BOX_REACH = BOX_SAMPLES / 2;

// Blanks are left out of the mean, and stay blank.
vec4 box_mean(vec4 sum, vec4 centre)
{
    vec2 counts = vec2(FIRST_BLANKS != 0 ? max(sum.y, 1) : BOX_SAMPLES, SECOND_BLANKS != 0 ? max(sum.w, 1) : BOX_SAMPLES);
    return vec4(sum.x / counts.x, FIRST_BLANKS != 0 ? centre.y : 1, sum.z / counts.y, SECOND_BLANKS != 0 ? centre.w : 1);
}

// The last readings along the ray, so that each step costs one reading however wide the box is.
vec4 window[BOX_SAMPLES];

void window_push(vec4 reading)
{
    for (int i = 1; i < BOX_SAMPLES; i++)
        window[i - 1] = window[i];
    window[BOX_SAMPLES - 1] = reading;
}

// Summed afresh: a running total would round differently depending on where skipping had restarted it.
vec4 window_mean()
{
    vec4 sum = window[0];
    for (int i = 1; i < BOX_SAMPLES; i++)
        sum += window[i];
    return box_mean(sum, window[BOX_REACH]);
}

// The smoothed reading at a point off the lattice.
vec4 smoothed_at(vec3 point, vec3 direction)
{
    vec4 centre = read_at(point), sum = centre;
    for (int i = 1; i <= BOX_REACH; i++)
        sum += read_at(point - direction * i) + read_at(point + direction * i);
    return box_mean(sum, centre);
}

struct Sample {
    bool kept;
    float value; // as stored, or the ratio for ratio=voxel
    vec2 pair;   // both cubes' values, on one scale, for a ratio
};

Sample filter_reading(vec4 reading, vec3 point)
{
    Sample result;
    result.kept = reading.y > 0 && reading.x >= thresholds.x && reading.x <= thresholds.y && mask_keeps(point);
    result.value = reading.x;
    result.pair = vec2(0);
#if RATIO != RATIO_OFF
    result.kept = result.kept && reading.w > 0 && reading.z >= second_threshold;
    result.pair = vec2(reading.x - ratio_terms.x, (reading.z - ratio_terms.y) * ratio_terms.z);
    result.value = result.kept ? result.pair.y / result.pair.x : 0;
#endif
    return result;
}

// Marches a ray through a scenery's volumes. The finest one present sets the step; each coarser one adds the sample of
// its own step that the ray is in. The includer says what is gathered:
//   vec4 sample_at(Ray ray, Crossing crossing, Site site);
//   void tally_add(inout Tally tally, vec4 medium, float start, float length);
//   bool tally_is_done(Tally tally);

#include "scenery_intervals.glsl"

HELD(float, skipping);

// The sum of the coarser volumes at `path`. Brings `until` forward to where that changes.
vec4 sample_others(Ray ray, Stretch stretch, float path, inout float until)
{
    vec4 sum = vec4(0);
    for (Company others = stretch.others; company_remains(others);) {
        int number = company_next(others);
        Crossing crossing = crossing_of(ray, number);
        if (number == stretch.finest || path < crossing.ray.enter || path >= crossing.ray.leave)
            continue;
        float index = floor(path * crossing.steps_per_path);
        index += float((index + 1) * crossing.step <= path);
        Site site = site_of(crossing, index);
        bool skips = skipping != 0 && is_empty(site);
        until = min(until, (skips ? index_past(crossing, site, index) : index + 1) * crossing.step);
        if (!skips)
            sum += sample_at(ray, crossing, site);
    }
    return sum;
}

void march_finest(inout Tally tally, Ray ray, Crossing crossing, vec4 others, float path, float until)
{
    for (float index = floor(path * crossing.steps_per_path); path < until && !tally_is_done(tally); index++) {
        Site site;
        for (bool skips = true; skips;) {
            site = site_of(crossing, index);
            skips = skipping != 0 && is_empty(site);
            index = skips ? index_past(crossing, site, index) : index;
            skips = skips && index * crossing.step < until;
        }
        float start = clamp(index * crossing.step, path, until), end = clamp((index + 1) * crossing.step, start, until);
        if (others != vec4(0))
            tally_add(tally, others, path, start - path);
        tally_add(tally, others + sample_at(ray, crossing, site), start, end - start);
        path = end;
    }
}

void march_scenery(inout Tally tally, Ray ray)
{
    for (float path = ray.enter, last = ray.leave; path < last && !tally_is_done(tally);) {
        Stretch stretch = stretch_from(ray, path);
        last = min(stretch.last, ray.leave);
        Crossing finest = crossing_of(ray, max(stretch.finest, 0));
        for (path = stretch.start; path < stretch.end && !tally_is_done(tally);) {
            float until = stretch.end;
            vec4 others = sample_others(ray, stretch, path, until);
            march_finest(tally, ray, finest, others, path, until);
            path = until;
        }
    }
}

// Marches a ray through a scenery's volumes. The finest one present sets the step; each coarser one adds the sample of
// its own step that the ray is in. The includer says what is gathered:
//   vec4 sample_at(Ray ray, Crossing crossing, Site site);
//   void tally_add(inout Tally tally, vec4 medium, float start, float length);
//   bool tally_is_done(Tally tally);

#include "scenery_intervals.glsl"

HELD(float, skipping);

bool is_skipped(Site site)
{
    return skipping != 0 && is_empty(site);
}

// The sum of the coarser volumes at `path`. Brings `until` forward to where that changes.
vec4 sample_others(Ray ray, Stretch stretch, float path, inout float until)
{
    vec4 sum = vec4(0);
    for (Company others = stretch.others; company_remains(others);) {
        int number = company_next(others);
        Crossing crossing = crossing_of(ray, number);
        if (number == stretch.finest || path < crossing.enter || path >= crossing.leave)
            continue;
        float index = floor(path * crossing.steps_per_path);
        index += float((index + 1) * crossing.step <= path);
        Site site = site_of(crossing, index);
        bool skips = is_skipped(site);
        until = min(until, (skips ? index_past(crossing, site) : index + 1) * crossing.step);
        if (!skips)
            sum += sample_at(ray, crossing, site);
    }
    return sum;
}

void march_finest(inout Tally tally, Ray ray, Crossing crossing, vec4 others, float path, float until)
{
    Site site = site_of(crossing, floor(path * crossing.steps_per_path));
    while (path < until && !tally_is_done(tally)) {
        while (is_skipped(site) && site.index * crossing.step < until)
            site = site_of(crossing, index_past(crossing, site));
        float end = clamp(site.index * crossing.step, path, until);
        tally_add(tally, others, path, end - path);
        for (path = end; path < until && !is_skipped(site) && !tally_is_done(tally); path = end) {
            end = clamp((site.index + 1) * crossing.step, path, until);
            tally_add(tally, others + sample_at(ray, crossing, site), path, end - path);
            site = site_of(crossing, site.index + 1);
        }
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
            vec4 others = OVERLAPS != 0 ? sample_others(ray, stretch, path, until) : vec4(0);
            march_finest(tally, ray, finest, others, path, until);
            path = until;
        }
    }
}

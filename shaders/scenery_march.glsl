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
    Company others = stretch.others;
    do {
        int number = company_next(others);
        Crossing crossing = crossing_of(ray, number);
        if (number != stretch.finest && path >= crossing.enter && path < crossing.leave) {
            float index = floor(path * crossing.steps_per_path);
            index += float((index + 1) * crossing.step <= path);
            Site site = site_of(crossing, index);
            until = min(until, (is_skipped(site) ? index_past(crossing, site) : index + 1) * crossing.step);
            if (!is_skipped(site))
                sum += sample_at(ray, crossing, site);
        }
    } while (company_remains(others));
    return sum;
}

// Each of these loops tests at its foot: some drivers run the whole body once more after a test at its head fails.

void pass_gap(inout Site site, Crossing crossing, float until)
{
    do
        site = site_of(crossing, index_past(crossing, site));
    while (is_skipped(site) && site.index * crossing.step < until);
}

// A run samples its way through narrow gaps: rays that left it there would fall out of step with their neighbours.
void march_run(inout Tally tally, inout Site site, inout float path, Ray ray, Crossing crossing, vec4 others,
               float until)
{
    do {
        float end = clamp((site.index + 1) * crossing.step, path, until);
        tally_add(tally, others + sample_at(ray, crossing, site), path, end - path);
        site = site_of(crossing, site.index + 1);
        path = end;
    } while (path < until && !(skipping != 0 && is_in_wide_gap(crossing, site)) && !tally_is_done(tally));
}

void march_finest(inout Tally tally, Ray ray, Crossing crossing, vec4 others, float path, float until)
{
    Site site = site_of(crossing, floor(path * crossing.steps_per_path));
    do {
        if (is_skipped(site))
            pass_gap(site, crossing, until);
        float end = clamp(site.index * crossing.step, path, until);
        tally_add(tally, others, path, end - path);
        path = end;
        if (path < until)
            march_run(tally, site, path, ray, crossing, others, until);
    } while (path < until && !tally_is_done(tally));
}

void march_stretch(inout Tally tally, Ray ray, Stretch stretch)
{
    Crossing finest = crossing_of(ray, stretch.finest);
    float path = stretch.start;
    do {
        float until = stretch.end;
        vec4 others = vec4(0);
        if (OVERLAPS != 0 && company_remains(stretch.others))
            others = sample_others(ray, stretch, path, until);
        march_finest(tally, ray, finest, others, path, until);
        path = until;
    } while (path < stretch.end && !tally_is_done(tally));
}

void march_scenery(inout Tally tally, Ray ray)
{
    Stretch stretch;
    stretch.end = ray.enter;
    do {
        stretch = stretch_from(ray, stretch.end);
        if (stretch.finest >= 0)
            march_stretch(tally, ray, stretch);
    } while (stretch.end < min(stretch.last, ray.leave) && !tally_is_done(tally));
}

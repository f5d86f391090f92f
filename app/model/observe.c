#include "model/observe.h"

#include "model/beam.h"
#include "model/random.h"

#include <glib.h>

/* The work runs in stages, each over all rows or all channels. */
struct run {
    struct observation of;
    struct beam *beam;
    bool *is_blank;       /* per sky pixel */
    float *channel_peaks; /* of the gas as the beam sees it */
    float gain;
    parallel_work *stage;
    size_t items_in_all;
    atomic_size_t items_done;
};

static float *plane_of(const struct run *run, size_t channel)
{
    return run->of.voxels + channel * grid_plane_voxels(&run->of.grid);
}

/* Two lines of one object share a seed, and so their gas, but not their noise. */
uint64_t observe_channel_seed(const struct observation *observation, size_t channel)
{
    return random_bits(random_bits(observation->seed, g_str_hash(observation->recipe->name)), channel);
}

static void add_line(const struct grid *grid, struct line line, float *pixel)
{
    double centre = grid->origin[2] + line.velocity_kms / grid->channel_kms;
    /* A channel's response widens the line and keeps its area, so that no line falls between two channels. */
    double own_width = line.dispersion_kms / grid->channel_kms, width = hypot(own_width, 0.5);
    int first = MAX(0, (int)ceil(centre - 4.5 * width));
    int last = MIN(grid->shape[2] - 1, (int)floor(centre + 4.5 * width));
    for (int z = first; z <= last; z++) {
        double offset = (z - centre) / width;
        pixel[grid_index(grid, 0, 0, z)] += (float)(line.brightness * own_width / width * exp(-offset * offset / 2));
    }
}

void observe_spectrum(const struct grid *grid, const struct line_set *spectrum, float *pixel)
{
    for (int i = 0; i < spectrum->count; i++)
        add_line(grid, spectrum->lines[i], pixel);
}

static bool emit_row(void *context, size_t y, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct run *run = context;
    const struct recipe *recipe = run->of.recipe;
    int width = run->of.grid.shape[0];
    for (int x = 0; x < width; x++) {
        size_t pixel = y * (size_t)width + (size_t)x;
        struct sky_point at = grid_point(&run->of.grid, x, (int)y);
        struct line_set spectrum = {0};
        recipe->gas(run->of.seed, at, &spectrum);
        observe_spectrum(&run->of.grid, &spectrum, run->of.voxels + pixel);
        run->is_blank[pixel] = recipe->is_observed && !recipe->is_observed(at);
    }
    return true;
}

static bool smooth_channel(void *context, size_t channel, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct run *run = context;
    float *plane = plane_of(run, channel), peak = 0;
    beam_smooth(run->beam, plane);
    for (size_t i = 0; i < grid_plane_voxels(&run->of.grid); i++)
        peak = MAX(peak, plane[i]);
    run->channel_peaks[channel] = peak;
    return true;
}

static bool finish_channel(void *context, size_t channel, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct run *run = context;
    float *plane = plane_of(run, channel), gain = run->gain;
    for (size_t i = 0; i < grid_plane_voxels(&run->of.grid); i++)
        plane[i] = run->is_blank[i] ? NAN : plane[i] * gain;
    beam_add_noise(run->beam, observe_channel_seed(&run->of, channel), run->of.recipe->noise, plane);
    return true;
}

static bool randomise_channel(void *context, size_t channel, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct run *run = context;
    float *plane = plane_of(run, channel);
    uint64_t seed = observe_channel_seed(&run->of, channel);
    for (size_t i = 0; i < grid_plane_voxels(&run->of.grid); i++)
        plane[i] = (float)random_uniform(seed, i);
    return true;
}

/* parallel_for's own progress would start again from 0 with each stage. */
static bool do_item(void *context, size_t item, int worker, struct error *err)
{
    struct run *run = context;
    return run->stage(run, item, worker, err) &&
           progress_report(run->of.progress, (double)++run->items_done / (double)run->items_in_all, err);
}

static bool run_stage(struct run *run, parallel_work *stage, size_t count, struct error *err)
{
    run->stage = stage;
    return parallel_for(count, do_item, run, NULL, err);
}

static float find_gain(const struct run *run)
{
    const struct recipe *recipe = run->of.recipe;
    float peak = 0;
    for (int z = 0; z < run->of.grid.shape[2]; z++)
        peak = MAX(peak, run->channel_peaks[z]);
    return recipe->peak_sigmas > 0 && peak > 0 ? (float)(recipe->peak_sigmas * recipe->noise / peak) : 1;
}

bool observe(const struct observation *observation, struct error *err)
{
    const struct grid *grid = &observation->grid;
    size_t rows = (size_t)grid->shape[1], channels = (size_t)grid->shape[2];
    struct run run = {.of = *observation, .items_in_all = channels};
    if (!observation->recipe->gas)
        return run_stage(&run, randomise_channel, channels, err);

    run.items_in_all = rows + 2 * channels;
    run.beam = beam_create(observation->recipe->beam_pixels, grid->shape[0], grid->shape[1]);
    beam_prepare_noise(run.beam);
    run.is_blank = g_new(bool, grid_plane_voxels(grid));
    run.channel_peaks = g_new0(float, channels);
    bool ok = run_stage(&run, emit_row, rows, err) && run_stage(&run, smooth_channel, channels, err);
    run.gain = find_gain(&run);
    ok = ok && run_stage(&run, finish_channel, channels, err);
    beam_destroy(run.beam);
    g_free(run.is_blank);
    g_free(run.channel_peaks);
    return ok;
}

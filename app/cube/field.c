#include "cube/field.h"

#include "base/memory.h"
#include "cube/pieces.h"
#include "cube/probe.h"

#include <math.h>

enum {
    CHUNK_VOXELS = 1 << 16, /* small enough to stay in a core's cache from reading to counting */
    SPECTRA_VOXELS = 1 << 18,
};

struct scratch {
    float *values;
    float *bins, *bin_counts;
    uint16_t *halves;
    uint64_t *counts;
    struct value_range range;
};

struct pass {
    struct field_desc desc;
    struct field layout;
    struct distribution *distribution;
    struct pieces chunks;
    int spectra_stride, spectra_columns;
    atomic_bool has_blanks;
    struct scratch scratch[PARALLEL_MAX_WORKERS];
};

static int divide_up(int count, int size)
{
    return (count + size - 1) / size;
}

static bool is_binned(const struct field *field)
{
    return field->bin[0] * field->bin[1] * field->bin[2] > 1;
}

static struct scratch *take_scratch(struct pass *pass, int worker)
{
    struct scratch *scratch = &pass->scratch[worker];
    if (!scratch->values) {
        size_t voxels = (size_t)pass->layout.region.size[0] * (size_t)pass->chunks.rows;
        scratch->values = g_new(float, pieces_voxels(&pass->chunks));
        scratch->halves = g_new(uint16_t, voxels);
        scratch->bins = g_new(float, voxels);
        scratch->bin_counts = g_new(float, voxels);
        scratch->counts = g_new0(uint64_t, DISTRIBUTION_BINS);
        scratch->range = (struct value_range){INFINITY, -INFINITY};
    }
    return scratch;
}

static void keep_spectra(struct pass *pass, const struct region *rows, const uint16_t *halves)
{
    const struct region *whole = &pass->layout.region;
    int stride = pass->spectra_stride, width = rows->size[0];
    uint16_t *channel = pass->distribution->spectra +
                        (size_t)(rows->start[2] - whole->start[2]) * (size_t)pass->distribution->spectrum_count;
    for (int row = 0; row < rows->size[1]; row++) {
        int y = rows->start[1] + row - whole->start[1];
        if (y != MIN(y / stride * stride + stride / 2, whole->size[1] - 1))
            continue;
        for (int column = 0; column < pass->spectra_columns; column++)
            channel[y / stride * pass->spectra_columns + column] =
                halves[(size_t)row * (size_t)width + (size_t)MIN(column * stride + stride / 2, width - 1)];
    }
}

/* Folds rows of one plane into the bins. Each column is kept apart until the end, which lets the loops vectorise. */
static void gather_rows(const struct pass *pass, struct scratch *scratch, const struct region *rows, const float *plane)
{
    size_t width = (size_t)rows->size[0];
    float sign = pass->desc.binning == BINNING_MIN ? -1 : 1;
    for (int row = 0; row < rows->size[1]; row++) {
        const float *restrict values = plane + (size_t)row * width;
        float *restrict bins = scratch->bins + (size_t)(row / pass->layout.bin[1]) * width;
        float *restrict counts = scratch->bin_counts + (size_t)(row / pass->layout.bin[1]) * width;
        if (pass->desc.binning == BINNING_MEAN) {
            for (size_t x = 0; x < width; x++) {
                bins[x] += isnan(values[x]) ? 0 : values[x];
                counts[x] += isnan(values[x]) ? 0.0f : 1.0f;
            }
        } else {
            for (size_t x = 0; x < width; x++)
                bins[x] = sign * values[x] > bins[x] ? sign * values[x] : bins[x];
        }
    }
}

static float close_bin(enum binning binning, const float *bins, const float *counts, int columns)
{
    float sum = 0, count = 0, extreme = -INFINITY;
    for (int i = 0; i < columns; i++) {
        sum += bins[i];
        count += counts[i];
        extreme = MAX(extreme, bins[i]);
    }
    if (binning == BINNING_MEAN)
        return count > 0 ? sum / count : NAN;
    return isinf(extreme) ? NAN : binning == BINNING_MIN ? -extreme : extreme;
}

static void close_bins(const struct pass *pass, struct scratch *scratch, int row_count, float *values, uint16_t *halves)
{
    const struct field *field = &pass->layout;
    int width = field->region.size[0], bin = field->bin[0];
    float *value = values;
    for (int row = 0; row < row_count; row++)
        for (int x = 0; x < width; x += bin)
            *value++ = close_bin(pass->desc.binning, scratch->bins + row * width + x,
                                 scratch->bin_counts + row * width + x, MIN(bin, width - x));
    encoding_pack(field->encoding, values, (size_t)(value - values), halves, &(struct value_range){0});
}

static void pack_rows(struct pass *pass, struct scratch *scratch, const struct region *rows, const float *values,
                      uint16_t *halves)
{
    size_t count = region_voxels(rows);
    encoding_pack(pass->layout.encoding, values, count, halves, &scratch->range);
    if (pass->distribution) {
        uint64_t *counts = scratch->counts;
        for (size_t i = 0; i < count; i++)
            counts[halves[i]]++;
        keep_spectra(pass, rows, halves);
    }
}

static bool any_blank(const uint16_t *halves, size_t count)
{
    uint16_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= halves[i] == HALF_BLANK;
    return found;
}

/* Makes rows of one plane of texels from `slab`, whose voxels are in `values`. */
static void pack_slab(struct pass *pass, struct scratch *scratch, const struct region *slab, float *values)
{
    const struct field *field = &pass->layout;
    struct region rows = *slab;
    rows.size[2] = 1;
    if (!field->halves) {
        pack_rows(pass, scratch, &rows, values, scratch->halves);
        return;
    }
    size_t plane = (size_t)((slab->start[2] - field->region.start[2]) / field->bin[2]);
    size_t row = (size_t)((slab->start[1] - field->region.start[1]) / field->bin[1]);
    uint16_t *halves = field->halves + (plane * (size_t)field->shape[1] + row) * (size_t)field->shape[0];
    int row_count = divide_up(slab->size[1], field->bin[1]);
    if (is_binned(field)) {
        for (int i = 0; i < row_count * slab->size[0]; i++) {
            scratch->bins[i] = pass->desc.binning == BINNING_MEAN ? 0 : -INFINITY;
            scratch->bin_counts[i] = 0;
        }
        for (size_t i = 0; i < (size_t)slab->size[2]; i++, rows.start[2]++) {
            if (pass->distribution)
                pack_rows(pass, scratch, &rows, values + i * region_voxels(&rows), scratch->halves);
            gather_rows(pass, scratch, &rows, values + i * region_voxels(&rows));
        }
        close_bins(pass, scratch, row_count, values, halves);
    } else {
        pack_rows(pass, scratch, &rows, values, halves);
    }
    if (!pass->has_blanks && any_blank(halves, (size_t)row_count * (size_t)field->shape[0]))
        pass->has_blanks = true;
}

static bool load_chunk(void *context, size_t item, int worker, struct error *err)
{
    struct pass *pass = context;
    struct scratch *scratch = take_scratch(pass, worker);
    struct region chunk = pieces_region(&pass->chunks, item);
    if (!cube_read(pass->desc.cube, &chunk, scratch->values, err))
        return false;
    for (int plane = 0; plane < chunk.size[2]; plane += pass->layout.bin[2]) {
        struct region slab = chunk;
        slab.start[2] += plane;
        slab.size[2] = MIN(pass->layout.bin[2], chunk.size[2] - plane);
        pack_slab(pass, scratch, &slab,
                  scratch->values + (size_t)plane * (size_t)chunk.size[0] * (size_t)chunk.size[1]);
    }
    return true;
}

static void start_distribution(struct pass *pass)
{
    const struct region *whole = &pass->layout.region;
    struct distribution *distribution = pass->distribution = g_new0(struct distribution, 1);
    pass->spectra_stride = (int)ceil(sqrt((double)region_voxels(whole) / SPECTRA_VOXELS));
    pass->spectra_columns = divide_up(whole->size[0], pass->spectra_stride);
    distribution->encoding = pass->layout.encoding;
    distribution->spectrum_count = pass->spectra_columns * divide_up(whole->size[1], pass->spectra_stride);
    distribution->spectrum_length = whole->size[2];
    distribution->spectra = g_new(uint16_t, (size_t)distribution->spectrum_count * (size_t)whole->size[2]);
}

static void finish_pass(struct pass *pass)
{
    g_autofree uint64_t *counts = g_new0(uint64_t, DISTRIBUTION_BINS);
    struct value_range range = {INFINITY, -INFINITY};
    for (struct scratch *scratch = pass->scratch; scratch < pass->scratch + PARALLEL_MAX_WORKERS; scratch++) {
        if (!scratch->values)
            continue;
        for (int half = 0; half < DISTRIBUTION_BINS; half++)
            counts[half] += scratch->counts[half];
        range = (struct value_range){MIN(range.min, scratch->range.min), MAX(range.max, scratch->range.max)};
        g_free(scratch->values);
        g_free(scratch->halves);
        g_free(scratch->bins);
        g_free(scratch->bin_counts);
        g_free(scratch->counts);
        *scratch = (struct scratch){0};
    }
    if (pass->distribution) {
        pass->distribution->min = range.min;
        pass->distribution->max = range.max;
        distribution_finish(pass->distribution, counts);
    }
}

static bool run_pass(struct pass *pass, bool measure, struct error *err)
{
    g_clear_pointer(&pass->distribution, distribution_destroy);
    if (measure)
        start_distribution(pass);
    bool ok = parallel_for(pieces_count(&pass->chunks), load_chunk, pass, pass->desc.progress, err);
    finish_pass(pass);
    return ok;
}

static size_t halves_bytes(const struct field *field)
{
    return field_texels(field) * sizeof *field->halves;
}

static void plan_pass(struct pass *pass, bool keep_voxels)
{
    struct field *layout = &pass->layout;
    layout->region = region_voxels(&pass->desc.region) ? pass->desc.region : cube_region(pass->desc.cube);
    layout->encoding = pass->desc.encoding;
    for (int axis = 0; axis < 3; axis++) {
        layout->bin[axis] = keep_voxels ? MAX(1, pass->desc.bin[axis]) : 1;
        layout->shape[axis] = divide_up(layout->region.size[axis], layout->bin[axis]);
    }
    /* A cube that reads a margin around each region needs chunks that are thick beside that margin. */
    const int *margin = pass->desc.cube->read_margin;
    int rows = MAX(CHUNK_VOXELS / layout->region.size[0] / layout->bin[2], 1 + 8 * margin[1]);
    pass->chunks = pieces_cut(layout->region, divide_up(rows, layout->bin[1]) * layout->bin[1],
                              divide_up(1 + 6 * margin[2], layout->bin[2]) * layout->bin[2]);
}

static bool blanks_repeat(const struct field *field)
{
    size_t plane = (size_t)field->shape[0] * (size_t)field->shape[1];
    uint16_t differs = 0;
    for (size_t z = 1; z < (size_t)field->shape[2] && !differs; z++)
        for (size_t i = 0; i < plane; i++)
            differs |= (field->halves[i] == HALF_BLANK) != (field->halves[z * plane + i] == HALF_BLANK);
    return !differs;
}

bool field_load(const struct field_desc *desc, struct field **field, struct distribution **distribution,
                struct error *err)
{
    struct pass pass = {.desc = *desc};
    struct field *layout = &pass.layout;
    plan_pass(&pass, field != NULL);
    bool fit = desc->encoding.scale == 0;
    if (fit && !probe_encoding(desc->cube, &layout->region, &layout->encoding, err))
        return false;
    if (field && !(layout->halves = memory_take_large(halves_bytes(layout), err)))
        return false;

    bool ok = run_pass(&pass, fit || distribution, err);
    if (ok && fit && probe_revise(pass.distribution, &layout->encoding))
        ok = run_pass(&pass, true, err);
    if (ok && field && pass.has_blanks)
        layout->blanks = blanks_repeat(layout) ? BLANKS_ON_SKY : BLANKS_ANYWHERE;
    if (ok && distribution)
        *distribution = g_steal_pointer(&pass.distribution);
    distribution_destroy(pass.distribution);
    if (ok && field)
        *field = g_atomic_rc_box_dup(sizeof *layout, layout);
    else
        memory_release_large(layout->halves, halves_bytes(layout));
    return ok;
}

void field_choose_bins(const int shape[3], size_t texels, int bin[3])
{
    struct region binned = {.size = {shape[0], shape[1], shape[2]}};
    bin[0] = bin[1] = bin[2] = 1;
    while (region_voxels(&binned) > texels) {
        int longest = binned.size[1] > binned.size[0];
        longest = binned.size[2] > binned.size[longest] ? 2 : longest;
        binned.size[longest] = divide_up(shape[longest], ++bin[longest]);
    }
}

struct field *field_ref(struct field *field)
{
    return g_atomic_rc_box_acquire(field);
}

static void clear_field(void *pointer)
{
    struct field *field = pointer;
    memory_release_large(field->halves, halves_bytes(field));
}

void field_unref(struct field *field)
{
    if (field)
        g_atomic_rc_box_release_full(field, clear_field);
}

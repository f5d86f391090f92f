#include "cube/placement.h"
#include "cube/world/parts.h"

struct aligner {
    struct cube *source, *onto;
    enum align_method how;
    struct placement placement;
    bool is_shift; /* by whole voxels, so that nothing needs resampling */
    int shift[3];
};

/* The two source voxels between which a position lies on one axis. They are the same where one is enough. */
struct span {
    int low, high; /* low is negative where the source does not reach */
    float fraction;
};

static struct span span_at(const struct aligner *aligner, double position, int axis)
{
    int length = aligner->source->shape[axis];
    if (!placement_covers(position, length))
        return (struct span){-1, -1, 0};
    position = aligner->how == ALIGN_MASK ? floor(position + 0.5) : CLAMP(position, 0, length - 1);
    int low = (int)position;
    return (struct span){low, low + (position > low), (float)(position - low)};
}

/* Finds the spans of the region's pixels, and the source's pixels that they need: an empty region if none. */
static struct region find_spans(const struct aligner *aligner, const struct region *region, struct span (*spans)[2])
{
    int low[2] = {INT_MAX, INT_MAX}, high[2] = {-1, -1};
    for (int y = 0; y < region->size[1]; y++) {
        for (int x = 0; x < region->size[0]; x++, spans++) {
            double position[2];
            placement_pixel(&aligner->placement, region->start[0] + x, region->start[1] + y, position);
            for (int axis = 0; axis < 2; axis++)
                (*spans)[axis] = span_at(aligner, position[axis], axis);
            if ((*spans)[1].low < 0)
                (*spans)[0].low = -1;
            for (int axis = 0; axis < 2 && (*spans)[0].low >= 0; axis++) {
                low[axis] = MIN(low[axis], (*spans)[axis].low);
                high[axis] = MAX(high[axis], (*spans)[axis].high);
            }
        }
    }
    if (high[0] < 0)
        return (struct region){0};
    return (struct region){{low[0], low[1], 0}, {high[0] - low[0] + 1, high[1] - low[1] + 1, 1}};
}

/* Eight voxels: the first, and the step to the next one and the share of that along each axis. */
struct cell {
    const float *corner;
    size_t next[3];
    float fraction[3];
};

/* Blank where the nearest voxel is, so that blanks neither spread nor shrink. */
static float interpolate_around_blanks(struct cell cell)
{
    const float *nearest = cell.corner;
    for (int axis = 0; axis < 3; axis++)
        nearest += cell.fraction[axis] >= 0.5f ? cell.next[axis] : 0;
    if (isnan(*nearest))
        return NAN;
    float sum = 0, total = 0;
    for (int i = 0; i < 8; i++) {
        float weight = 1;
        const float *voxel = cell.corner;
        for (int axis = 0; axis < 3; axis++) {
            weight *= i >> axis & 1 ? cell.fraction[axis] : 1 - cell.fraction[axis];
            voxel += i >> axis & 1 ? cell.next[axis] : 0;
        }
        sum += isnan(*voxel) ? 0 : weight * *voxel;
        total += isnan(*voxel) ? 0 : weight;
    }
    return sum / total;
}

static inline float mix(float low, float high, float fraction)
{
    return low + fraction * (high - low);
}

static inline float interpolate_plane(const struct cell *cell, const float *low)
{
    if (cell->next[0] + cell->next[1] == 0)
        return *low;
    const float *high = low + cell->next[1];
    return mix(mix(low[0], low[cell->next[0]], cell->fraction[0]), mix(high[0], high[cell->next[0]], cell->fraction[0]),
               cell->fraction[1]);
}

static inline float interpolate(const float *voxels, const struct region *box, const struct span sky[2],
                                struct span depth)
{
    size_t width = (size_t)box->size[0], area = width * (size_t)box->size[1];
    struct cell cell = {voxels + (size_t)(sky[1].low - box->start[1]) * width + (sky[0].low - box->start[0]),
                        {(size_t)(sky[0].high - sky[0].low), (size_t)(sky[1].high - sky[1].low) * width,
                         (size_t)(depth.high - depth.low) * area},
                        {sky[0].fraction, sky[1].fraction, depth.fraction}};
    float value = interpolate_plane(&cell, cell.corner);
    if (cell.next[2])
        value = mix(value, interpolate_plane(&cell, cell.corner + cell.next[2]), depth.fraction);
    return isfinite(value) ? value : interpolate_around_blanks(cell);
}

static bool resample(const struct aligner *aligner, const struct region *region, float *voxels, struct error *err)
{
    size_t area = (size_t)region->size[0] * (size_t)region->size[1];
    struct span(*spans)[2] = g_try_malloc_n(area, sizeof *spans);
    struct region box = spans ? find_spans(aligner, region, spans) : (struct region){0};
    float *planes = g_try_new(float, 2 * region_voxels(&box) + 1);
    bool ok = spans && planes;
    if (!ok)
        error_set(err, "not enough memory to resample the cube");
    for (int z = 0; ok && z < region->size[2]; z++, voxels += area) {
        struct span depth = span_at(aligner, aligner->placement.channels[region->start[2] + z], 2);
        bool covered = depth.low >= 0 && box.size[0] > 0;
        box.start[2] = depth.low;
        box.size[2] = depth.high - depth.low + 1;
        ok = !covered || cube_read(aligner->source, &box, planes, err);
        for (size_t i = 0; ok && i < area; i++)
            voxels[i] = covered && spans[i][0].low >= 0 ? interpolate(planes, &box, spans[i], depth) : NAN;
    }
    g_free(spans);
    g_free(planes);
    return ok;
}

static bool aligner_read(void *context, const struct region *region, float *voxels, struct error *err)
{
    const struct aligner *aligner = context;
    struct region shifted = *region;
    bool direct = aligner->is_shift;
    for (int axis = 0; direct && axis < 3; axis++) {
        shifted.start[axis] += aligner->shift[axis];
        direct = shifted.start[axis] >= 0 && shifted.start[axis] + shifted.size[axis] <= aligner->source->shape[axis];
    }
    if (!(direct ? cube_read(aligner->source, &shifted, voxels, err) : resample(aligner, region, voxels, err)))
        return false;
    if (aligner->how == ALIGN_MASK)
        for (size_t i = 0, count = region_voxels(region); i < count; i++)
            voxels[i] = isnan(voxels[i]) ? 0 : voxels[i];
    return true;
}

static void aligner_close(void *context)
{
    struct aligner *aligner = context;
    cube_unref(aligner->source);
    cube_unref(aligner->onto);
    g_free(aligner->placement.table);
    g_free(aligner->placement.channels);
    g_free(aligner);
}

static bool find_shift(const struct placement *placement, int shift[3])
{
    const double offsets[3] = {placement->affine[0][2], placement->affine[1][2], placement->channels[0]};
    if (!placement_sky_is_shifted(placement))
        return false;
    for (int z = 0; z < placement->onto->shape[2]; z++)
        if (placement->channels[z] != offsets[2] + z)
            return false;
    for (int axis = 0; axis < 3; axis++) {
        shift[axis] = (int)offsets[axis];
        if (shift[axis] != offsets[axis])
            return false;
    }
    return true;
}

/* Values stay as the files hold them, so that a level means the same with and without a ratio. */
static void note_differences(const struct cube *source, const struct cube *onto, struct cube *result)
{
    if (g_ascii_strcasecmp(source->unit, onto->unit) != 0)
        cube_note(result, "The cubes have different units, '%s' and '%s'; the ratio is of the values as they stand.",
                  onto->unit, source->unit);
    struct world_facts own = world_facts(source->world), other = world_facts(onto->world);
    double areas = own.beam_deg[0] * own.beam_deg[1] / (other.beam_deg[0] * other.beam_deg[1]);
    if (isfinite(areas) && fabs(areas - 1) > 0.05)
        cube_note(result, "The second cube's beam has %.3g times the area of the first's; the beams are not matched.",
                  areas);
}

struct cube *cube_align(struct cube *source, struct cube *onto, enum align_method how, struct error *err)
{
    struct aligner *aligner = g_new(struct aligner, 1);
    *aligner = (struct aligner){cube_ref(source), cube_ref(onto), how, .placement = {.source = source, .onto = onto}};
    struct cube *result = cube_create_like(onto, (struct cube_reader){aligner_read, aligner_close, aligner});
    cube_copy_labels(result, source);
    if (!placement_match_sky(&aligner->placement, result, err) ||
        !placement_match_channels(&aligner->placement, how, result, err)) {
        cube_unref(result);
        return NULL;
    }
    aligner->is_shift = find_shift(&aligner->placement, aligner->shift);
    if (how == ALIGN_LINE)
        note_differences(source, onto, result);
    return result;
}

const struct placement *placement_of(const struct cube *aligned)
{
    return &((const struct aligner *)aligned->reader.context)->placement;
}

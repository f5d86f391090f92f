#include "model/scenery/lookup.h"

#include "model/scenery/surface.h"

/* Past this many entries, looking at each costs more than a tight bound saves. */
enum { MOST_SCANNED = 1 << 16 };

static size_t entry_count(const int shape[3])
{
    return (size_t)shape[0] * (size_t)shape[1] * (size_t)shape[2];
}

static struct interval widen(struct interval range, const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        range = (struct interval){lesser(values[i], range.low), greater(values[i], range.high)};
    return range;
}

static void take_values(struct lookup *table, float *values)
{
    table->values = values;
    table->range = widen((struct interval){INFINITY, -INFINITY}, values, entry_count(table->shape));
}

static struct lookup *create_empty(const int shape[3], const void *content, size_t content_bytes)
{
    struct lookup *table = g_rc_box_new0(struct lookup);
    memcpy(table->shape, shape, sizeof table->shape);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)shape, sizeof table->shape);
    g_checksum_update(checksum, content, (gssize)content_bytes);
    g_checksum_get_digest(checksum, table->digest, &(gsize){DIGEST_BYTES});
    return table;
}

struct lookup *lookup_create(const int shape[3], float *values)
{
    struct lookup *table = create_empty(shape, values, entry_count(shape) * sizeof *values);
    take_values(table, values);
    return table;
}

struct lookup *lookup_of_distances(const int shape[3], struct surface *surface)
{
    struct lookup *table =
        create_empty(shape, surface->triangles->data, surface->triangles->len * sizeof(struct triangle));
    table->surface = surface;
    return table;
}

struct lookup *lookup_ref(struct lookup *table)
{
    return g_rc_box_acquire(table);
}

static void clear_table(void *pointer)
{
    struct lookup *table = pointer;
    g_free(table->values);
    surface_destroy(table->surface);
}

void lookup_unref(struct lookup *table)
{
    if (table)
        g_rc_box_release_full(table, clear_table);
}

bool lookup_prepare(struct lookup *table, struct share share, struct error *err)
{
    if (table->values)
        return true;
    float *distances = surface_distances(table->surface, table->shape, share, err);
    if (distances)
        take_values(table, distances);
    return distances != NULL;
}

static inline float blend(float from, float to, float t)
{
    return from + (to - from) * t;
}

VECTORISED static void interpolate(const float *restrict entries, const int shape[3], const float *restrict xs,
                                   const float *restrict ys, const float *restrict zs, float *restrict values)
{
    int width = shape[0], height = shape[1], depth = shape[2];
    for (int i = 0; i < BATCH; i++) {
        float x = within(xs[i], 0, (float)(width - 1)), y = within(ys[i], 0, (float)(height - 1));
        float z = within(zs[i], 0, (float)(depth - 1));
        int column = (int)x, row = (int)y, plane = (int)z, first = column + width * (row + height * plane);
        int right = column + 1 < width, up = row + 1 < height ? width : 0;
        int second = first + (plane + 1 < depth ? width * height : 0);
        x -= (float)column;
        y -= (float)row;
        float near = blend(blend(entries[first], entries[first + right], x),
                           blend(entries[first + up], entries[first + up + right], x), y);
        float far = blend(blend(entries[second], entries[second + right], x),
                          blend(entries[second + up], entries[second + up + right], x), y);
        values[i] = blend(near, far, z - (float)plane);
    }
}

void lookup_sample(const struct lookup *table, const float *const at[3], float *values)
{
    interpolate(table->values, table->shape, at[0], at[1], at[2], values);
}

struct interval lookup_bound(const struct lookup *table, const struct interval box[3])
{
    int first[3], size[3];
    for (int axis = 0; axis < 3; axis++) {
        float last = (float)(table->shape[axis] - 1);
        first[axis] = (int)within(box[axis].low, 0, last);
        size[axis] = (int)ceilf(within(box[axis].high, 0, last)) - first[axis] + 1;
    }
    if (entry_count(size) > MOST_SCANNED)
        return table->range;
    struct interval range = {INFINITY, -INFINITY};
    for (int z = first[2]; z < first[2] + size[2]; z++)
        for (int y = first[1]; y < first[1] + size[1]; y++)
            range =
                widen(range, table->values + first[0] + table->shape[0] * (y + table->shape[1] * z), (size_t)size[0]);
    return range;
}

/* The line from a knot to the next, at a position that is past the knot. */
static inline float on_segment(const float knot[4], float at)
{
    return at >= knot[2] ? knot[3] : blend(knot[1], knot[3], (at - knot[0]) / (knot[2] - knot[0]));
}

VECTORISED static void follow_knots(const float *restrict knots, int count, const float *restrict at,
                                    float *restrict values)
{
    for (int i = 0; i < BATCH; i++)
        values[i] = knots[1];
    for (int index = 0; index + 1 < count; index++) {
        const float knot[4] = {knots[2 * index], knots[2 * index + 1], knots[2 * index + 2], knots[2 * index + 3]};
        for (int i = 0; i < BATCH; i++) {
            float value = on_segment(knot, at[i]);
            values[i] = at[i] >= knot[0] ? value : values[i];
        }
    }
}

void curve_sample(const struct lookup *curve, const float *at, float *values)
{
    follow_knots(curve->values, curve->shape[1], at, values);
}

struct interval curve_bound(const struct lookup *curve, struct interval at)
{
    struct interval range = {INFINITY, -INFINITY};
    float ends[2] = {curve->values[1], curve->values[1]};
    for (int index = 0; index < curve->shape[1]; index++) {
        const float *knot = curve->values + 2 * index;
        if (knot[0] >= at.low && knot[0] <= at.high)
            range = widen(range, knot + 1, 1);
        if (index + 1 < curve->shape[1]) {
            ends[0] = at.low >= knot[0] ? on_segment(knot, at.low) : ends[0];
            ends[1] = at.high >= knot[0] ? on_segment(knot, at.high) : ends[1];
        }
    }
    return widen(range, ends, 2);
}

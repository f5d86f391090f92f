#include "cube/mask/spans.h"

enum { SPAN_NUMBERS = 5 };

static struct label_span *span_at(const GArray *spans, guint index)
{
    return &g_array_index(spans, struct label_span, index);
}

GArray *spans_create(void)
{
    return g_array_new(false, false, sizeof(struct label_span));
}

GArray *spans_between(const struct labels *from, const struct labels *to)
{
    GArray *spans = spans_create();
    labels_compare(from, to, spans);
    return spans;
}

struct labels *spans_apply(const struct labels *labels, const GArray *spans)
{
    return labels_edit(labels, (const struct label_span *)(void *)spans->data, spans->len);
}

int64_t spans_count_voxels(const GArray *spans)
{
    int64_t voxels = 0;
    for (guint i = 0; i < spans->len; i++)
        voxels += span_at(spans, i)->run.length;
    return voxels;
}

static int compare_spans(const void *a, const void *b)
{
    const struct label_span *first = a, *second = b;
    return first->z != second->z   ? first->z - second->z
           : first->y != second->y ? first->y - second->y
                                   : first->run.x - second->run.x;
}

/* How far the second starts beyond the end of the first; the row's length at least, where their rows differ. */
static int gap_between(const struct label_span *first, const struct label_span *second)
{
    return first->z != second->z || first->y != second->y ? INT_MAX : second->run.x - first->run.x - first->run.length;
}

void spans_tidy(GArray *spans)
{
    g_array_sort(spans, compare_spans);
    guint kept = 0;
    for (guint i = 0; i < spans->len; i++) {
        struct label_span span = *span_at(spans, i), *last = kept ? span_at(spans, kept - 1) : NULL;
        if (last && gap_between(last, &span) <= 0)
            last->run.length = MAX(last->run.length, span.run.x + span.run.length - last->run.x);
        else
            *span_at(spans, kept++) = span;
    }
    g_array_set_size(spans, kept);
}

static void add_source(GArray *spans, const struct labels *labels, const struct label_source *source, int64_t into)
{
    const struct region *box = &source->bounds;
    for (int z = box->start[2]; z < box->start[2] + box->size[2]; z++) {
        for (int y = box->start[1]; y < box->start[1] + box->size[1]; y++) {
            size_t count;
            const struct label_run *runs = labels_row(labels, y, z, &count);
            for (size_t i = 0; i < count; i++)
                if (runs[i].id == source->id)
                    g_array_append_vals(spans, &(struct label_span){y, z, {runs[i].x, runs[i].length, into}}, 1);
        }
    }
}

GArray *spans_of_sources(const struct labels *labels, const int64_t *ids, size_t count, int64_t into)
{
    GArray *spans = spans_create();
    for (size_t i = 0; i < count; i++) {
        const struct label_source *source = labels_find(labels, ids[i]);
        if (source)
            add_source(spans, labels, source, into);
    }
    spans_tidy(spans);
    return spans;
}

static void add_dab(GArray *spans, const struct brush *brush, const int centre[3], const int shape[3])
{
    int reach = (int)brush->radius, depth = brush->is_flat ? 0 : reach;
    for (int z = MAX(centre[2] - depth, 0); z <= MIN(centre[2] + depth, shape[2] - 1); z++) {
        for (int y = MAX(centre[1] - reach, 0); y <= MIN(centre[1] + reach, shape[1] - 1); y++) {
            double spare = brush->radius * brush->radius - pow(z - centre[2], 2) - pow(y - centre[1], 2);
            int half = spare < 0 ? -1 : (int)sqrt(spare);
            int left = MAX(centre[0] - half, 0), right = MIN(centre[0] + half + 1, shape[0]);
            if (left < right)
                g_array_append_vals(spans, &(struct label_span){y, z, {left, right - left, brush->id}}, 1);
        }
    }
}

/* Cuts a line down to where a brush on it can touch the grid, since a hand can be any distance away. */
static bool clip_line(vec3 *from, vec3 *to, double margin, const int shape[3])
{
    vec3 along = vec3_sub(*to, *from);
    struct bounds reach = {vec3_of(-margin, -margin, -margin),
                           vec3_of(shape[0] + margin, shape[1] + margin, shape[2] + margin)};
    double span[2];
    if (!isfinite(vec3_length(along)) || !bounds_ray_span(&reach, *from, along, span) || span[0] > 1)
        return false;
    *to = vec3_add(*from, vec3_scale(along, fmin(span[1], 1)));
    *from = vec3_add(*from, vec3_scale(along, span[0]));
    return true;
}

void spans_add_stroke(GArray *spans, const struct brush *brush, vec3 from, vec3 to, const int shape[3])
{
    if (!clip_line(&from, &to, brush->radius + 2, shape))
        return;
    vec3 along = vec3_sub(to, from);
    /* Dabs a quarter of a radius apart leave scallops of under a hundredth of it. */
    int steps = (int)ceil(vec3_length(along) / fmax(0.5, brush->is_flat && along.z != 0 ? 0 : brush->radius / 4));
    for (int step = 0; step <= steps; step++) {
        int centre[3];
        for (int axis = 0; axis < 3; axis++)
            centre[axis] = (int)floor(from.at[axis] + along.at[axis] * step / MAX(steps, 1) + 0.5);
        add_dab(spans, brush, centre, shape);
    }
}

json_t *spans_json(const GArray *spans)
{
    json_t *numbers = json_array();
    for (guint i = 0; i < spans->len; i++) {
        const struct label_span *span = span_at(spans, i);
        const int64_t values[SPAN_NUMBERS] = {span->run.x, span->y, span->z, span->run.length, span->run.id};
        for (int j = 0; j < SPAN_NUMBERS; j++)
            json_array_append_new(numbers, json_integer(values[j]));
    }
    return numbers;
}

static bool read_span(const json_t *numbers, size_t first, const int shape[3], struct label_span *span)
{
    int64_t values[SPAN_NUMBERS];
    for (size_t i = 0; i < SPAN_NUMBERS; i++) {
        const json_t *number = json_array_get(numbers, first + i);
        values[i] = json_integer_value(number);
        if (!json_is_integer(number) || values[i] < 0 || (i < 3 && values[i] >= shape[i]))
            return false;
    }
    if (values[3] < 1 || values[3] > shape[0] - values[0])
        return false;
    *span = (struct label_span){(int)values[1], (int)values[2], {(int)values[0], (int)values[3], values[4]}};
    return true;
}

GArray *spans_from_json(const json_t *numbers, const int shape[3], struct error *err)
{
    g_autoptr(GArray) spans = spans_create();
    bool ok = json_is_array(numbers);
    for (size_t first = 0; ok && first < json_array_size(numbers); first += SPAN_NUMBERS) {
        struct label_span span = {0};
        const struct label_span *last = spans->len ? span_at(spans, spans->len - 1) : NULL;
        ok = read_span(numbers, first, shape, &span) &&
             (!last || (compare_spans(last, &span) < 0 && gap_between(last, &span) >= 0));
        g_array_append_val(spans, span);
    }
    if (!ok)
        error_set(err, "this edit's voxels are out of order, or are not in the cube");
    return ok ? g_steal_pointer(&spans) : NULL;
}

#include "cube/labels.h"

#include <stdlib.h>

struct channel {
    struct label_run *runs;
    uint32_t *rows; /* where each row's runs start, and where the last row's end */
};

struct labels {
    int shape[3];
    struct channel **channels; /* NULL where a channel is empty */
    GArray *sources;
};

/* A channel in the making. */
struct draft {
    GArray *runs, *rows;
};

struct labels_builder {
    int shape[3];
    struct draft *drafts;
};

static void clear_channel(void *pointer)
{
    struct channel *channel = pointer;
    g_free(channel->runs);
    g_free(channel->rows);
}

static void clear_labels(void *pointer)
{
    struct labels *labels = pointer;
    for (int z = 0; z < labels->shape[2]; z++)
        if (labels->channels[z])
            g_atomic_rc_box_release_full(labels->channels[z], clear_channel);
    g_free(labels->channels);
    g_array_unref(labels->sources);
}

static struct labels *create_labels(const int shape[3])
{
    struct labels *labels = g_atomic_rc_box_new0(struct labels);
    memcpy(labels->shape, shape, sizeof labels->shape);
    labels->channels = g_new0(struct channel *, (size_t)shape[2]);
    labels->sources = g_array_new(false, false, sizeof(struct label_source));
    return labels;
}

struct labels *labels_ref(struct labels *labels)
{
    return g_atomic_rc_box_acquire(labels);
}

void labels_unref(struct labels *labels)
{
    if (labels)
        g_atomic_rc_box_release_full(labels, clear_labels);
}

const int *labels_shape(const struct labels *labels)
{
    return labels->shape;
}

size_t labels_bytes(const struct labels *labels)
{
    size_t bytes = labels->sources->len * sizeof(struct label_source), height = (size_t)labels->shape[1];
    for (int z = 0; z < labels->shape[2]; z++)
        if (labels->channels[z])
            bytes += labels->channels[z]->rows[height] * sizeof(struct label_run) + height * sizeof(uint32_t);
    return bytes;
}

const struct label_source *labels_sources(const struct labels *labels, size_t *count)
{
    *count = labels->sources->len;
    return (const struct label_source *)(void *)labels->sources->data;
}

static int compare_sources(const void *a, const void *b)
{
    int64_t first = ((const struct label_source *)a)->id, second = ((const struct label_source *)b)->id;
    return (first > second) - (first < second);
}

const struct label_source *labels_find(const struct labels *labels, int64_t id)
{
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    return count ? bsearch(&(struct label_source){.id = id}, sources, count, sizeof *sources, compare_sources) : NULL;
}

bool labels_channel_is_empty(const struct labels *labels, int z)
{
    return !labels->channels[z];
}

const struct label_run *labels_row(const struct labels *labels, int y, int z, size_t *count)
{
    const struct channel *channel = labels->channels[z];
    *count = channel ? channel->rows[y + 1] - channel->rows[y] : 0;
    return channel ? channel->runs + channel->rows[y] : NULL;
}

static int compare_with_run(const void *x, const void *member)
{
    const struct label_run *run = member;
    return *(const int *)x < run->x ? -1 : *(const int *)x >= run->x + run->length;
}

int64_t labels_at(const struct labels *labels, const int voxel[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (voxel[axis] < 0 || voxel[axis] >= labels->shape[axis])
            return 0;
    size_t count;
    const struct label_run *runs = labels_row(labels, voxel[1], voxel[2], &count);
    const struct label_run *run = count ? bsearch(voxel, runs, count, sizeof *runs, compare_with_run) : NULL;
    return run ? run->id : 0;
}

void labels_read(const struct labels *labels, const struct region *region, int64_t *ids)
{
    memset(ids, 0, region_voxels(region) * sizeof *ids);
    int left = region->start[0], right = left + region->size[0];
    for (int z = 0; z < region->size[2]; z++) {
        for (int y = 0; y < region->size[1]; y++, ids += region->size[0]) {
            size_t count;
            const struct label_run *runs = labels_row(labels, region->start[1] + y, region->start[2] + z, &count);
            for (size_t i = 0; i < count; i++)
                for (int x = MAX(runs[i].x, left); x < MIN(runs[i].x + runs[i].length, right); x++)
                    ids[x - left] = runs[i].id;
        }
    }
}

static void draft_reach_row(struct draft *draft, int y)
{
    while (draft->rows->len <= (guint)y)
        g_array_append_val(draft->rows, draft->runs->len);
}

static void draft_add(struct draft *draft, int y, struct label_run run)
{
    if (run.id == 0 || run.length <= 0)
        return;
    if (!draft->runs) {
        draft->runs = g_array_new(false, false, sizeof run);
        draft->rows = g_array_new(false, false, sizeof(uint32_t));
    }
    draft_reach_row(draft, y);
    if (draft->runs->len > g_array_index(draft->rows, uint32_t, y)) {
        struct label_run *last = &g_array_index(draft->runs, struct label_run, draft->runs->len - 1);
        if (last->id == run.id && last->x + last->length == run.x) {
            last->length += run.length;
            return;
        }
    }
    g_array_append_val(draft->runs, run);
}

/* Frees the array and returns its elements, without the room that it kept for more. */
static void *array_to_block(GArray *array)
{
    size_t bytes = (size_t)array->len * g_array_get_element_size(array);
    return g_realloc(g_array_free(array, false), bytes);
}

static struct channel *draft_finish(struct draft *draft, int height)
{
    if (!draft->runs)
        return NULL;
    draft_reach_row(draft, height);
    struct channel *channel = g_atomic_rc_box_new(struct channel);
    *channel = (struct channel){array_to_block(draft->runs), array_to_block(draft->rows)};
    *draft = (struct draft){0};
    return channel;
}

/* A tally is a set of struct label_source, keyed by the id that each begins with. */
static GHashTable *create_tally(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static struct label_source *tally_entry(GHashTable *tally, int64_t id)
{
    struct label_source *source = g_hash_table_lookup(tally, &id);
    if (!source) {
        source = g_memdup2(&(struct label_source){.id = id}, sizeof *source);
        g_hash_table_add(tally, source);
    }
    return source;
}

static void count_run(struct label_source *source, int y, int z, struct label_run run)
{
    struct region row = {{run.x, y, z}, {run.length, 1, 1}};
    source->bounds = region_union(&source->bounds, &row);
    source->voxels += run.length;
}

static void list_tally(GHashTable *tally, GArray *sources)
{
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, tally);
    for (void *entry; g_hash_table_iter_next(&entries, &entry, NULL);)
        g_array_append_vals(sources, entry, 1);
    g_array_sort(sources, compare_sources);
}

struct labels_builder *labels_begin(const int shape[3])
{
    struct labels_builder *builder = g_new(struct labels_builder, 1);
    *builder = (struct labels_builder){{shape[0], shape[1], shape[2]}, g_new0(struct draft, (size_t)shape[2])};
    return builder;
}

void labels_add(struct labels_builder *builder, int y, int z, struct label_run run)
{
    draft_add(&builder->drafts[z], y, run);
}

struct labels *labels_finish(struct labels_builder *builder)
{
    struct labels *labels = create_labels(builder->shape);
    g_autoptr(GHashTable) tally = create_tally();
    for (int z = 0; z < labels->shape[2]; z++) {
        labels->channels[z] = draft_finish(&builder->drafts[z], labels->shape[1]);
        for (int y = 0; labels->channels[z] && y < labels->shape[1]; y++) {
            size_t count;
            const struct label_run *runs = labels_row(labels, y, z, &count);
            for (size_t i = 0; i < count; i++)
                count_run(tally_entry(tally, runs[i].id), y, z, runs[i]);
        }
    }
    list_tally(tally, labels->sources);
    labels_abandon(builder);
    return labels;
}

void labels_abandon(struct labels_builder *builder)
{
    for (int z = 0; z < builder->shape[2]; z++) {
        g_clear_pointer(&builder->drafts[z].runs, g_array_unref);
        g_clear_pointer(&builder->drafts[z].rows, g_array_unref);
    }
    g_free(builder->drafts);
    g_free(builder);
}

/* Walks along a row's runs and the gaps between them. */
struct walker {
    const struct label_run *runs;
    size_t count, next;
};

static struct walker walk_row(const struct labels *labels, int y, int z)
{
    struct walker walker = {0};
    walker.runs = labels_row(labels, y, z, &walker.count);
    return walker;
}

/* The run or gap from x on, ending no later than `end`. x may not go back. */
static struct label_run walk_to(struct walker *walker, int x, int end)
{
    const struct label_run *runs = walker->runs;
    while (walker->next < walker->count && runs[walker->next].x + runs[walker->next].length <= x)
        walker->next++;
    if (walker->next == walker->count)
        return (struct label_run){x, end - x, 0};
    struct label_run run = runs[walker->next];
    return run.x > x ? (struct label_run){x, MIN(run.x, end) - x, 0}
                     : (struct label_run){x, MIN(run.x + run.length, end) - x, run.id};
}

struct editor {
    const struct labels *before;
    const struct label_span *next, *end;
    GHashTable *gains, *losses; /* tallies; the first has an entry for each source that either has */
};

static bool next_span_is_in(const struct editor *editor, int y, int z)
{
    return editor->next < editor->end && editor->next->z == z && editor->next->y == y;
}

static void edit_row(struct editor *editor, int y, int z, struct draft *draft)
{
    struct walker old = walk_row(editor->before, y, z);
    for (int x = 0, width = editor->before->shape[0]; x < width;) {
        struct label_run span = next_span_is_in(editor, y, z) ? editor->next->run : (struct label_run){.x = width};
        bool replaced = x >= span.x;
        struct label_run run = walk_to(&old, x, replaced ? span.x + span.length : span.x);
        if (replaced && run.id != span.id) {
            if (run.id) {
                tally_entry(editor->gains, run.id);
                count_run(tally_entry(editor->losses, run.id), y, z, run);
            }
            if (span.id)
                count_run(tally_entry(editor->gains, span.id), y, z, run);
            run.id = span.id;
        }
        draft_add(draft, y, run);
        x += run.length;
        editor->next += replaced && x == span.x + span.length;
    }
}

static void recount(const struct labels *labels, struct label_source *source, struct region within)
{
    *source = (struct label_source){.id = source->id};
    for (int z = within.start[2]; z < within.start[2] + within.size[2]; z++) {
        for (int y = within.start[1]; y < within.start[1] + within.size[1]; y++) {
            size_t count;
            const struct label_run *runs = labels_row(labels, y, z, &count);
            for (size_t i = 0; i < count; i++)
                if (runs[i].id == source->id)
                    count_run(source, y, z, runs[i]);
        }
    }
}

/* Only a loss at the bounds' faces can shrink them, and only then is the whole source gone through. */
static void add_old_voxels(const struct labels *after, struct label_source *source, const struct label_source *old,
                           const struct label_source *lost)
{
    source->voxels += old->voxels - lost->voxels;
    source->bounds = region_union(&source->bounds, &old->bounds);
    bool may_shrink = false;
    for (int axis = 0; axis < 3 && lost->voxels; axis++) {
        int inset = lost->bounds.start[axis] - source->bounds.start[axis];
        may_shrink |= inset == 0 || inset + lost->bounds.size[axis] == source->bounds.size[axis];
    }
    if (may_shrink)
        recount(after, source, source->bounds);
}

static void update_sources(const struct editor *editor, struct labels *after)
{
    g_autoptr(GArray) touched = g_array_new(false, false, sizeof(struct label_source));
    list_tally(editor->gains, touched);
    size_t count, next = 0;
    const struct label_source *old = labels_sources(editor->before, &count);
    for (guint i = 0; i < touched->len; i++) {
        struct label_source source = g_array_index(touched, struct label_source, i);
        for (; next < count && old[next].id < source.id; next++)
            g_array_append_val(after->sources, old[next]);
        if (next < count && old[next].id == source.id)
            add_old_voxels(after, &source, &old[next++], tally_entry(editor->losses, source.id));
        if (source.voxels)
            g_array_append_val(after->sources, source);
    }
    if (next < count)
        g_array_append_vals(after->sources, old + next, (guint)(count - next));
}

struct labels *labels_edit(const struct labels *labels, const struct label_span *spans, size_t count)
{
    struct labels *after = create_labels(labels->shape);
    g_autoptr(GHashTable) gains = create_tally(), losses = create_tally();
    struct editor editor = {labels, spans, count ? spans + count : spans, gains, losses};
    for (int z = 0; z < labels->shape[2]; z++) {
        if (editor.next < editor.end && editor.next->z == z) {
            struct draft draft = {0};
            for (int y = 0; y < labels->shape[1]; y++)
                edit_row(&editor, y, z, &draft);
            after->channels[z] = draft_finish(&draft, labels->shape[1]);
        } else if (labels->channels[z]) {
            after->channels[z] = g_atomic_rc_box_acquire(labels->channels[z]);
        }
    }
    update_sources(&editor, after);
    return after;
}

static void compare_row(const struct labels *from, const struct labels *to, int y, int z, GArray *spans)
{
    struct walker old = walk_row(from, y, z), new = walk_row(to, y, z);
    for (int x = 0, width = from->shape[0]; x < width;) {
        struct label_run was = walk_to(&old, x, width);
        struct label_span span = {y, z, walk_to(&new, x, x + was.length)};
        if (span.run.id != was.id)
            g_array_append_val(spans, span);
        x += span.run.length;
    }
}

void labels_compare(const struct labels *from, const struct labels *to, GArray *spans)
{
    for (int z = 0; z < from->shape[2]; z++)
        for (int y = 0; from->channels[z] != to->channels[z] && y < from->shape[1]; y++)
            compare_row(from, to, y, z, spans);
}

struct region labels_changed(const struct labels *from, const struct labels *to)
{
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(struct label_span));
    labels_compare(from, to, spans);
    struct label_source all = {0};
    for (guint i = 0; i < spans->len; i++) {
        const struct label_span *span = &g_array_index(spans, struct label_span, i);
        count_run(&all, span->y, span->z, span->run);
    }
    return all.bounds;
}

#include "venue/venue.h"

#include "base/file.h"

struct venue *venue_create(void)
{
    struct venue *venue = g_atomic_rc_box_new0(struct venue);
    venue->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return venue;
}

void venue_note_file(struct venue *venue, const char *path)
{
    struct file_stamp stamp = file_stamp_of(path);
    if (!g_hash_table_contains(venue->files, path))
        g_hash_table_insert(venue->files, g_strdup(path), g_memdup2(&stamp, sizeof stamp));
}

static void clear_output(struct output *output)
{
    g_free(output->name);
    g_free(output->monitor);
    g_free(output->warp);
}

void venue_keep_outputs(struct venue *venue, uint64_t wanted)
{
    int count = 0;
    struct rectangle whole = {0};
    for (int i = 0; i < venue->output_count; i++) {
        if (wanted >> i & 1) {
            whole = rectangle_join(whole, venue->outputs[i].place);
            venue->outputs[count++] = venue->outputs[i];
        } else {
            clear_output(&venue->outputs[i]);
        }
    }
    venue->output_count = count;
    venue->size[0] = rectangle_width(whole);
    venue->size[1] = rectangle_height(whole);
    for (int i = 0; i < count; i++)
        venue->outputs[i].place = rectangle_moved(venue->outputs[i].place, -whole.x, -whole.y);
}

struct venue *venue_ref(struct venue *venue)
{
    return venue ? g_atomic_rc_box_acquire(venue) : NULL;
}

static void clear_venue(void *pointer)
{
    struct venue *venue = pointer;
    for (int i = 0; i < venue->output_count; i++)
        clear_output(&venue->outputs[i]);
    g_free(venue->source);
    g_free(venue->only);
    g_free(venue->title);
    g_free(venue->digest);
    g_hash_table_unref(venue->files);
}

void venue_unref(struct venue *venue)
{
    if (venue)
        g_atomic_rc_box_release_full(venue, clear_venue);
}

static gboolean has_changed(void *path, void *known, G_GNUC_UNUSED void *unused)
{
    struct file_stamp stamp = file_stamp_of(path);
    return memcmp(&stamp, known, sizeof stamp) != 0;
}

bool venue_is_edited(const struct venue *venue)
{
    return g_hash_table_find(venue->files, has_changed, NULL);
}

static gboolean is_same_file(void *path, G_GNUC_UNUSED void *stamp, void *other)
{
    return file_same(path, other);
}

bool venue_reads_file(const struct venue *venue, const char *path)
{
    return venue && g_hash_table_find(venue->files, is_same_file, (void *)path);
}

struct rectangle venue_place(const struct venue *venue, int index, int width, int height)
{
    struct rectangle whole = {0, 0, width, height};
    return venue ? rectangle_stretched(venue->outputs[index].place,
                                       (struct rectangle){0, 0, venue->size[0], venue->size[1]}, whole)
                 : whole;
}

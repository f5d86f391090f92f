#include "model/scenery/store.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <zlib.h>

enum { KEY_BYTES = 64 };

static const int64_t CACHE_LIMIT_BYTES = (int64_t)2 << 30;
/* What the least file counts as, which bounds their number too. */
static const int64_t LEAST_FILE_BYTES = 1 << 16;

struct header {
    uint64_t block_bytes; /* of the memory; it means nothing in a file */
    uint64_t checksum;    /* of all that follows */
    char key[KEY_BYTES];
};

static struct header *header_of(const struct scenery_volume *volume)
{
    return (struct header *)volume->index - 1;
}

static size_t bytes_with(const struct scenery_volume *volume, size_t bricks)
{
    return sizeof(struct header) + scenery_volume_cells(volume) * sizeof *volume->index +
           bricks * sizeof *volume->bricks;
}

bool store_create(struct scenery_volume *volume, size_t most_bricks, struct error *err)
{
    struct header *header = memory_take_large(bytes_with(volume, most_bricks), err);
    if (!header)
        return false;
    header->block_bytes = bytes_with(volume, most_bricks);
    volume->index = (uint32_t *)(header + 1);
    volume->bricks = (struct scenery_brick *)(volume->index + scenery_volume_cells(volume));
    volume->brick_count = 0;
    return true;
}

void store_release(struct scenery_volume *volume)
{
    if (volume->index)
        memory_release_large(header_of(volume), header_of(volume)->block_bytes);
    volume->index = NULL;
}

static char *cache_path(const char *name)
{
    return g_build_filename(g_get_user_cache_dir(), "vitrine", "volumes", name, NULL);
}

static uint64_t checksum_of(const struct scenery_volume *volume)
{
    size_t skipped = offsetof(struct header, key);
    return crc32_z(0, (const Bytef *)header_of(volume) + skipped, bytes_with(volume, volume->brick_count) - skipped);
}

static bool is_sound(const struct scenery_volume *volume, const char *key)
{
    for (size_t cell = 0; cell < scenery_volume_cells(volume); cell++)
        if (volume->index[cell] > volume->brick_count)
            return false;
    return strncmp(header_of(volume)->key, key, KEY_BYTES) == 0 && header_of(volume)->checksum == checksum_of(volume);
}

static bool read_block(struct scenery_volume *volume, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    struct header *header = header_of(volume);
    uint64_t block_bytes = header->block_bytes;
    bool ok = fread(header, block_bytes, 1, file) == 1;
    header->block_bytes = block_bytes;
    fclose(file);
    return ok;
}

bool store_load(struct scenery_volume *volume, const char *key, size_t most_bricks)
{
    g_autofree char *path = cache_path(key);
    struct error err;
    int64_t size;
    if (!file_check(path, &size, &err) || (size_t)size < bytes_with(volume, 0))
        return false;
    size_t count = ((size_t)size - bytes_with(volume, 0)) / sizeof *volume->bricks;
    if (count > most_bricks || !store_create(volume, count, &err))
        return false;
    volume->brick_count = count;
    if (!read_block(volume, path) || !is_sound(volume, key)) {
        store_release(volume);
        return false;
    }
    utimensat(AT_FDCWD, path, NULL, 0);
    return true;
}

bool store_save(const struct scenery_volume *volume, const char *key, struct error *err)
{
    g_autofree char *folder = cache_path(NULL), *path = cache_path(key);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return error_set(err, "cannot create %s: %s", folder, g_strerror(errno));
    struct header *header = header_of(volume);
    memcpy(header->key, key, MIN(strlen(key), KEY_BYTES));
    header->checksum = checksum_of(volume);
    return file_replace(path, header, bytes_with(volume, volume->brick_count), err);
}

struct cached_file {
    char *path;
    int64_t bytes;
    double used_s;
};

static int compare_newest_first(const void *first, const void *second)
{
    double a = ((const struct cached_file *)first)->used_s, b = ((const struct cached_file *)second)->used_s;
    return (a < b) - (a > b);
}

void store_trim(void)
{
    g_autofree char *folder = cache_path(NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) files = g_array_new(false, false, sizeof(struct cached_file));
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = cache_path(name);
        GStatBuf status;
        if (strspn(name, "0123456789abcdef") != KEY_BYTES || g_lstat(path, &status) != 0)
            continue;
        struct cached_file file = {g_steal_pointer(&path), MAX(status.st_size, LEAST_FILE_BYTES),
                                   (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec};
        g_array_append_val(files, file);
    }
    g_array_sort(files, compare_newest_first);
    int64_t total = 0;
    for (guint i = 0; i < files->len; i++) {
        struct cached_file *file = &g_array_index(files, struct cached_file, i);
        total += MIN(file->bytes, CACHE_LIMIT_BYTES + 1);
        if (total > CACHE_LIMIT_BYTES)
            g_unlink(file->path);
        g_free(file->path);
    }
}

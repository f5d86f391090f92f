#include "base/memory.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *memory_take_large(size_t bytes, struct error *err)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        error_set(err, "not enough memory for %zu MB of voxels", bytes >> 20);
        return NULL;
    }
    /* Page faults would otherwise cost as much as reading the file. */
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

void memory_release_large(void *memory, size_t bytes)
{
    if (memory)
        munmap(memory, bytes);
}

double memory_resident_mb(void)
{
    g_autofree char *pages = NULL;
    const char *resident = g_file_get_contents("/proc/self/statm", &pages, NULL, NULL) ? strchr(pages, ' ') : NULL;
    return resident ? g_ascii_strtod(resident, NULL) * getpagesize() / (1 << 20) : NAN;
}

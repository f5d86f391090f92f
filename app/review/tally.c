#include "review/tally.h"

struct tally *tally_create(struct catalogue *catalogue)
{
    struct tally *tally = g_atomic_rc_box_new0(struct tally);
    tally->catalogue = catalogue_ref(catalogue);
    tally->rows = g_new(struct standing, (size_t)catalogue->count);
    for (int row = 0; row < catalogue->count; row++)
        tally->rows[row] = (struct standing){VERDICT_NONE, true, catalogue->rows[row].is_outside};
    return tally;
}

struct tally *tally_ref(struct tally *tally)
{
    return tally ? g_atomic_rc_box_acquire(tally) : NULL;
}

static void clear_tally(void *pointer)
{
    struct tally *tally = pointer;
    catalogue_unref(tally->catalogue);
    g_free(tally->rows);
}

void tally_release(struct tally *tally)
{
    if (tally)
        g_atomic_rc_box_release_full(tally, clear_tally);
}

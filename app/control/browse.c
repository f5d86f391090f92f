#include "control/browse.h"

#include "show/listing.h"

enum { MOST_LISTINGS = 32 };

struct listing {
    uint64_t ticket;
    char *folder;
    const GPtrArray *folders;
    json_t *list; /* NULL after a failure */
    struct error err;
    struct job *job;
};

json_t *browse_list(const GPtrArray *folders)
{
    json_t *list = json_array();
    struct error ignored; /* These are only places to look, and need not exist. */
    listing_add_bundled(list);
    for (guint i = 0; i < folders->len; i++)
        listing_add_folder(list, folders->pdata[i], &ignored);
    return list;
}

static void list(void *context)
{
    struct listing *listing = context;
    listing->list = listing->folder ? json_array() : browse_list(listing->folders);
    if (listing->folder && !listing_add_folder(listing->list, listing->folder, &listing->err))
        json_decref(g_steal_pointer(&listing->list));
}

bool browse_start(struct stage *stage, uint64_t ticket, const char *folder, struct error *err)
{
    if (stage->listings->len >= MOST_LISTINGS)
        return error_set(err, "%d folders are being listed already", MOST_LISTINGS);
    struct listing *listing = g_new0(struct listing, 1);
    listing->ticket = ticket;
    listing->folder = folder ? g_canonicalize_filename(folder, NULL) : NULL;
    listing->folders = stage->folders;
    listing->job = job_start(list, listing);
    g_ptr_array_add(stage->listings, listing);
    return true;
}

void browse_finish(struct stage *stage, bool wait)
{
    for (guint i = stage->listings->len; i-- > 0;) {
        struct listing *listing = stage->listings->pdata[i];
        if (!wait && !job_is_done(listing->job))
            continue;
        job_finish(listing->job);
        if (listing->list)
            server_reply(stage->server, listing->ticket, listing->list);
        else
            server_refuse(stage->server, listing->ticket, listing->err.message);
        g_free(listing->folder);
        g_free(g_ptr_array_remove_index_fast(stage->listings, i));
    }
}

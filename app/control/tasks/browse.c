#include "control/tasks/browse.h"

#include "show/listing.h"

enum { MOST_LISTINGS = 32 };

struct listing {
    uint64_t ticket;
    char *folder;
    const GPtrArray *folders;
    json_t *list;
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

static bool list(void *context, struct error *err)
{
    struct listing *listing = context;
    listing->list = listing->folder ? json_array() : browse_list(listing->folders);
    return !listing->folder || listing_add_folder(listing->list, listing->folder, err);
}

bool browse_start(struct stage *stage, uint64_t ticket, const char *folder, struct error *err)
{
    if (stage->listings->len >= MOST_LISTINGS)
        return error_set(err, "%d folders are being listed already", MOST_LISTINGS);
    struct listing *listing = g_new0(struct listing, 1);
    listing->ticket = ticket;
    listing->folder = folder ? g_canonicalize_filename(folder, NULL) : NULL;
    listing->folders = stage->folders;
    listing->job = job_attempt(list, listing);
    g_ptr_array_add(stage->listings, listing);
    return true;
}

void browse_finish(struct stage *stage, bool wait)
{
    for (guint i = stage->listings->len; i-- > 0;) {
        struct listing *listing = stage->listings->pdata[i];
        if (!wait && !job_is_done(listing->job))
            continue;
        struct error err;
        if (job_has_worked(listing->job, &err))
            server_reply(stage->server, listing->ticket, json_incref(listing->list));
        else
            server_refuse(stage->server, listing->ticket, err.message);
        job_finish(listing->job);
        json_decref(listing->list);
        g_free(listing->folder);
        g_free(g_ptr_array_remove_index_fast(stage->listings, i));
    }
}

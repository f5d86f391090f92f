#include "show/edition.h"

static void read_edition(void *context)
{
    struct edition *edition = context;
    /* Taken first, so that a save during the reading shows as another edit. */
    struct file_stamp known = edition->stamp;
    edition->stamp = file_stamp_of(edition->source);
    if (!edition->is_forced && memcmp(&known, &edition->stamp, sizeof known) == 0) {
        edition->outcome = EDITION_UNCHANGED;
    } else if (!edition->is_rereading && !show_recognise(edition->source, NULL)) {
        edition->outcome = EDITION_NOT_A_SHOW;
    } else {
        edition->show = show_read(edition->source, &edition->overrides, &edition->err);
        edition->outcome = edition->show ? EDITION_READ : EDITION_FAULTY;
    }
}

static struct edition *start(const char *source, const struct patch *overrides, bool is_rereading,
                             const struct file_stamp *known)
{
    struct edition *edition = g_new0(struct edition, 1);
    edition->source = show_resolve_source(source);
    if (overrides)
        edition->overrides = *overrides;
    if (known)
        edition->stamp = *known;
    edition->is_rereading = is_rereading;
    edition->is_forced = !known;
    edition->job = job_start(read_edition, edition);
    return edition;
}

struct edition *edition_open(const char *source, const struct patch *overrides)
{
    return start(source, overrides, false, NULL);
}

struct edition *edition_reread(const struct show *show, const struct file_stamp *known)
{
    return start(show->source, &show->overrides, true, known);
}

void edition_destroy(struct edition *edition)
{
    if (!edition)
        return;
    job_finish(edition->job);
    show_unref(edition->show);
    g_free(edition->source);
    g_free(edition);
}

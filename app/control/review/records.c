#include "control/review/records.h"

#include "base/log.h"
#include "review/sources.h"

struct opening {
    struct content *content;
    char *file;
    bool is_requested; /* else it only resumes a file that is there */
    struct verdicts *retired;

    struct catalogue *original;
    struct verdicts *verdicts;
    struct error err;
    struct job *job;
};

static void open_file(void *context)
{
    struct opening *opening = context;
    const struct content *content = opening->content;
    verdicts_close(opening->retired);
    if (!content)
        return;
    if (!opening->original)
        opening->original = sources_original(content, &opening->err);
    if (!opening->original)
        return;
    g_autofree char *path =
        *opening->file ? g_strdup(opening->file) : verdicts_default_path(content->key.source, opening->original);
    if (opening->is_requested || g_file_test(path, G_FILE_TEST_EXISTS))
        opening->verdicts = verdicts_open(path, content->key.source, opening->original, &opening->err);
}

/* With no content it only closes what has been retired. */
static void start_opening(struct records *records, struct content *content, const char *file, bool is_requested)
{
    struct opening *opening = records->opening = g_new0(struct opening, 1);
    opening->content = content ? content_ref(content) : NULL;
    opening->original = records->original ? catalogue_ref(records->original) : NULL;
    opening->file = g_strdup(file);
    opening->is_requested = is_requested;
    opening->retired = g_steal_pointer(&records->retired);
    opening->job = job_start(open_file, opening);
}

static void destroy_opening(struct opening *opening)
{
    job_finish(opening->job);
    verdicts_close(opening->verdicts);
    catalogue_unref(opening->original);
    content_unref(opening->content);
    g_free(opening->file);
    g_free(opening);
}

static void start_roster(struct records *records, struct arrangement arrangement)
{
    records->coming = roster_start(
        &(struct roster_desc){records->content, records->original, records->verdicts, arrangement, records->roster});
}

static struct arrangement present_arrangement(const struct records *records)
{
    return records->roster ? records->roster->desc.arrangement : (struct arrangement){"", "", false};
}

/* A file that has been worked in brings its own order; a new one takes the list as it stands. */
static struct arrangement resumed_arrangement(const struct records *records)
{
    struct arrangement present = present_arrangement(records);
    if (!records->verdicts)
        return present;
    struct verdicts_summary saved = verdicts_summary(records->verdicts);
    if (saved.has_place || *saved.sort || *saved.filter)
        return (struct arrangement){saved.sort, saved.filter, saved.descending};
    struct verdicts_change change = {.sort = present.sort, .filter = present.filter, .descending = present.descending};
    if (*present.sort || *present.filter)
        receipt_release(verdicts_record(records->verdicts, &change));
    return present;
}

static void log_resumed(const struct records *records)
{
    struct verdicts_summary summary = verdicts_summary(records->verdicts);
    int judged = summary.counts[VERDICT_REAL] + summary.counts[VERDICT_ARTEFACT] + summary.counts[VERDICT_EDIT];
    log_line("%d of %d sources have a verdict in %s", judged, records->original->count, summary.path);
}

static void take_opening(struct records *records, struct opening *opening, struct stage *stage)
{
    if (!opening->content)
        return;
    if (!opening->original) {
        records->fault = opening->err;
        return;
    }
    if (!records->original)
        records->original = catalogue_ref(opening->original);
    if (opening->is_requested && !opening->verdicts) {
        records->refusal = opening->err;
        return;
    }
    records->retired = records->verdicts;
    records->verdicts = g_steal_pointer(&opening->verdicts);
    if (opening->is_requested) {
        g_strlcpy(records->file, opening->file, SOURCE_BYTES);
        g_strlcpy(stage->scene.review_file, opening->file, SOURCE_BYTES);
    }
    if (records->verdicts)
        log_resumed(records);
    else if (*opening->err.message)
        stage_tell(stage, opening->err.message);
    start_roster(records, resumed_arrangement(records));
}

static bool fits_verdicts(const struct records *records)
{
    return records->roster && records->roster->desc.verdicts == records->verdicts;
}

static void take_roster(struct records *records, struct roster *roster, struct stage *stage)
{
    const struct arrangement *arrangement = &roster->desc.arrangement;
    bool was_requested = records->is_arranging;
    records->is_arranging = false;
    if (roster->listed) {
        roster_destroy(records->roster);
        records->roster = roster;
        records->revision++;
        return;
    }
    if (was_requested) {
        records->refusal = roster->err;
    } else if (*arrangement->sort || *arrangement->filter) {
        error_prefix(&roster->err, "the list is no longer sorted or filtered");
        stage_tell(stage, roster->err.message);
        start_roster(records, (struct arrangement){"", "", false});
    } else {
        records->fault = roster->err;
    }
    roster_destroy(roster);
}

/* Returns whether a worker is still busy. */
static bool take_results(struct records *records, struct stage *stage)
{
    if (records->opening && job_is_done(records->opening->job)) {
        take_opening(records, records->opening, stage);
        g_clear_pointer(&records->opening, destroy_opening);
    }
    if (records->coming && job_is_done(records->coming->job))
        take_roster(records, g_steal_pointer(&records->coming), stage);
    return records->opening || records->coming;
}

static struct content *content_with_sources(const struct stage *stage)
{
    struct content *content = stage->content;
    return content && (content->catalogue || content->layers[ROLE_MASK] || content_mask_revision(content)) ? content
                                                                                                           : NULL;
}

static bool have_same_sources(const struct content *a, const struct content *b)
{
    return a == b || (a && b && a->layers[ROLE_FIRST] == b->layers[ROLE_FIRST] && a->catalogue == b->catalogue &&
                      a->layers[ROLE_MASK] == b->layers[ROLE_MASK]);
}

bool records_are_of(const struct records *records, const struct content *content)
{
    return have_same_sources(records->content, content);
}

static bool follows_stage(const struct records *records, const struct stage *stage)
{
    return have_same_sources(records->content, content_with_sources(stage)) &&
           strcmp(records->file, stage->scene.review_file) == 0;
}

static void turn_to_stage(struct records *records, const struct stage *stage)
{
    struct content *content = content_with_sources(stage);
    if (!have_same_sources(records->content, content)) {
        g_clear_pointer(&records->roster, roster_destroy);
        g_clear_pointer(&records->original, catalogue_unref);
        content_unref(records->content);
        records->content = content ? content_ref(content) : NULL;
        records->generation++;
        records->revision++;
    }
    g_strlcpy(records->file, stage->scene.review_file, SOURCE_BYTES);
    records->retired = g_steal_pointer(&records->verdicts);
    records->has_looked = false;
    records->fault = (struct error){0};
}

enum step records_advance(struct records *records, struct stage *stage, bool is_wanted)
{
    if (take_results(records, stage))
        return STEP_WAITING;
    if (!follows_stage(records, stage) && !records->readers && !records->retired)
        turn_to_stage(records, stage);
    const struct content *content = records->content;
    if (records->retired && !records->readers) {
        start_opening(records, NULL, "", false);
    } else if (content && !records->has_looked && (is_wanted || content->catalogue || *records->file)) {
        records->has_looked = true;
        start_opening(records, records->content, records->file, false);
    } else if (fits_verdicts(records) && !*records->fault.message && !roster_is_fresh(records->roster)) {
        start_roster(records, present_arrangement(records));
    }
    return records->opening || records->coming ? STEP_WAITING : STEP_DONE;
}

void records_clear(struct records *records)
{
    g_clear_pointer(&records->opening, destroy_opening);
    roster_destroy(records->coming);
    roster_destroy(records->roster);
    verdicts_close(records->retired);
    verdicts_close(records->verdicts);
    catalogue_unref(records->original);
    content_unref(records->content);
}

enum step records_await(const struct records *records, const struct stage *stage, struct error *err)
{
    if (!stage->content || !follows_stage(records, stage) || records->opening || records->coming || records->retired)
        return STEP_WAITING;
    if (!records->content) {
        error_set(err, "there are no sources to review: set catalogue.with or mask.with, or open survey");
        return STEP_FAILED;
    }
    if (*records->fault.message) {
        *err = records->fault;
        return STEP_FAILED;
    }
    return records->has_looked && fits_verdicts(records) && roster_is_fresh(records->roster) ? STEP_DONE : STEP_WAITING;
}

void records_open(struct records *records, const char *file)
{
    records->refusal = (struct error){0};
    start_opening(records, records->content, file, true);
}

void records_arrange(struct records *records, struct arrangement arrangement)
{
    records->refusal = (struct error){0};
    records->is_arranging = true;
    start_roster(records, arrangement);
}

#include "review/verdicts.h"

#include "base/journal.h"
#include "base/text.h"
#include "catalogue/catalogue.h"

#include <math.h>
#include <stdatomic.h>

static const char *const words[VERDICT_COUNT] = {"none", "real", "artefact", "edit"};
/* How far a source may have moved, in voxels, and still be the one that was judged. */
static const double most_drift = 3;

struct receipt {
    json_t *entry; /* NULL asks the writer to end */
    _Atomic enum saving state;
    struct error err;
};

struct judged {
    int64_t id;
    struct judgement judgement;
};

struct verdicts {
    struct catalogue *catalogue;
    struct journal *journal;
    GAsyncQueue *waiting;
    GThread *writer;
    GMutex lock; /* over the rest, and never held while writing */
    GHashTable *judged;
    GStringChunk *strings;
    struct verdicts_summary summary;
};

const char *verdict_word(enum verdict verdict)
{
    return words[verdict];
}

bool verdict_parse(const char *word, enum verdict *verdict, struct error *err)
{
    const char *spelled = g_ascii_strcasecmp(word, "artifact") == 0 ? "artefact" : word;
    for (*verdict = 0; *verdict < VERDICT_COUNT; ++*verdict)
        if (g_ascii_strcasecmp(spelled, words[*verdict]) == 0)
            return true;
    *verdict = VERDICT_NONE;
    return error_set(err, "a verdict is real, artefact, edit or none, not '%.40s'", word);
}

char *verdicts_default_path(const char *source, const struct catalogue *catalogue)
{
    g_autoptr(GString) sources = g_string_new(NULL);
    for (const struct catalogue_row *row = catalogue->rows; row < catalogue->rows + catalogue->count; row++) {
        g_string_append(sources, whole_format(row->id).text);
        for (int axis = 0; axis < 3 && !row->is_outside; axis++)
            g_string_append_printf(sources, " %d", isnan(row->voxel[axis]) ? -1 : (int)floor(row->voxel[axis] + 0.501));
        g_string_append_c(sources, '\n');
    }
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, sources->str, -1);
    g_autofree char *stem = g_strcanon(g_path_get_basename(source), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-.", '_');
    g_autofree char *name = g_strdup_printf("%.100s-%.12s.review", stem, hash);
    return g_build_filename(g_get_user_data_dir(), "vitrine", "reviews", name, NULL);
}

static const struct catalogue_row *find_row(const struct verdicts *verdicts, int64_t id)
{
    int row = catalogue_find(verdicts->catalogue, id);
    return row < 0 ? NULL : verdicts->catalogue->rows + row;
}

/* Another run of a source finder gives the same ids to other sources. */
static bool check_same_source(const struct verdicts *verdicts, int64_t id, const json_t *voxel, struct error *err)
{
    const struct catalogue_row *row = find_row(verdicts, id);
    for (size_t axis = 0; row && axis < 3; axis++) {
        const json_t *then = json_array_get(voxel, axis);
        if (json_is_number(then) &&
            fabs(json_number_value(then) - row->voxel[axis]) > most_drift + row->bounds.size[axis] / 2.0)
            return error_set(err,
                             "it is a review of other sources: source %" G_GINT64_FORMAT " was at %c = %.1f, and "
                             "is at %.1f in this catalogue; give another file",
                             id, "xyz"[axis], json_number_value(then), row -> voxel[axis]);
    }
    return true;
}

static void judge(struct verdicts *verdicts, int64_t id, const enum verdict *verdict, const char *note)
{
    struct judged *judged = g_hash_table_lookup(verdicts->judged, &id);
    if (!judged) {
        judged = g_memdup2(&(struct judged){id, {VERDICT_NONE, ""}}, sizeof *judged);
        g_hash_table_add(verdicts->judged, judged);
    }
    int *counts = verdicts->summary.counts;
    if (verdict) {
        counts[judged->judgement.verdict]--;
        counts[judged->judgement.verdict = *verdict]++;
        counts[VERDICT_NONE] = 0;
    }
    if (note)
        judged->judgement.note = g_string_chunk_insert_const(verdicts->strings, note);
    verdicts->summary.revision++;
}

/* Members that it does not know are passed over, so that a later version can add some within the format. */
static bool apply(void *context, const json_t *entry, struct error *err)
{
    struct verdicts *verdicts = context;
    struct verdicts_summary *summary = &verdicts->summary;
    json_t *members = (json_t *)entry, *voxel = NULL;
    json_int_t id = 0, place = summary->place;
    const char *word = NULL, *note = NULL, *sort = NULL, *filter = NULL;
    int descending = 0;
    enum verdict verdict;
    json_error_t fault;
    if (json_unpack_ex(members, &fault, 0, "{s?I s?s s?s s?o s?I s?s s?b s?s}", "id", &id, "verdict", &word, "note",
                       &note, "voxel", &voxel, "place", &place, "sort", &sort, "down", &descending, "filter",
                       &filter) != 0)
        return error_set(err, "this line is damaged (%s); mend it or delete it", fault.text);
    if ((word || note) && !json_object_get(entry, "id"))
        return error_set(err, "this line has no id; mend it or delete it");
    if ((word && !verdict_parse(word, &verdict, err)) || !check_same_source(verdicts, id, voxel, err))
        return false;
    g_mutex_lock(&verdicts->lock);
    if (word || note)
        judge(verdicts, id, word ? &verdict : NULL, note);
    summary->has_place |= json_object_get(entry, "place") != NULL;
    summary->place = place;
    summary->descending = sort ? descending : summary->descending;
    summary->sort = sort ? g_string_chunk_insert_const(verdicts->strings, sort) : summary->sort;
    summary->filter = filter ? g_string_chunk_insert_const(verdicts->strings, filter) : summary->filter;
    g_mutex_unlock(&verdicts->lock);
    return true;
}

static void clear_receipt(void *pointer)
{
    json_decref(((struct receipt *)pointer)->entry);
}

void receipt_release(struct receipt *receipt)
{
    if (receipt)
        g_atomic_rc_box_release_full(receipt, clear_receipt);
}

enum saving receipt_state(const struct receipt *receipt, struct error *err)
{
    enum saving state = receipt->state;
    if (state == SAVING_FAILED)
        *err = receipt->err;
    return state;
}

static void *write_entries(void *context)
{
    struct verdicts *verdicts = context;
    struct receipt *receipt;
    for (; (receipt = g_async_queue_pop(verdicts->waiting))->entry; receipt_release(receipt)) {
        bool ok = journal_append(verdicts->journal, receipt->entry, &receipt->err) &&
                  apply(verdicts, receipt->entry, &receipt->err);
        receipt->state = ok ? SAVING_DONE : SAVING_FAILED;
    }
    receipt_release(receipt);
    return NULL;
}

static void describe_judgement(const struct verdicts *verdicts, const struct verdicts_change *change, json_t *entry)
{
    json_object_set_new(entry, "id", json_integer(change->id));
    if (change->verdict)
        json_object_set_new(entry, "verdict", json_string(verdict_word(*change->verdict)));
    if (change->note)
        json_object_set_new(entry, "note", text_json(change->note));
    const struct catalogue_row *row = find_row(verdicts, change->id);
    json_t *voxel = row ? json_array() : NULL;
    for (int axis = 0; row && axis < 3; axis++)
        json_array_append_new(voxel, number_json(round(10 * row->voxel[axis]) / 10));
    json_object_set_new(entry, "voxel", voxel);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    json_object_set_new(entry, "time", json_string(time));
}

struct receipt *verdicts_record(struct verdicts *verdicts, const struct verdicts_change *change)
{
    struct receipt *receipt = g_atomic_rc_box_new0(struct receipt);
    if (change->note && strlen(change->note) > NOTE_MAX_BYTES) {
        error_set(&receipt->err, "the note is too long (the limit is %d bytes)", NOTE_MAX_BYTES);
        receipt->state = SAVING_FAILED;
        return receipt;
    }
    json_t *entry = receipt->entry = json_object();
    if (change->verdict || change->note)
        describe_judgement(verdicts, change, entry);
    if (change->place)
        json_object_set_new(entry, "place", json_integer(*change->place));
    if (change->sort)
        json_object_update_new(entry,
                               json_pack("{so sb}", "sort", text_json(change->sort), "down", change->descending));
    if (change->filter)
        json_object_set_new(entry, "filter", text_json(change->filter));
    g_async_queue_push(verdicts->waiting, g_atomic_rc_box_acquire(receipt));
    return receipt;
}

static struct verdicts *create(const char *path, const struct catalogue *catalogue, struct journal_desc *desc)
{
    struct verdicts *verdicts = g_new0(struct verdicts, 1);
    verdicts->catalogue = catalogue_ref((struct catalogue *)catalogue);
    verdicts->judged = g_hash_table_new_full(catalogue_hash_id, g_int64_equal, g_free, NULL);
    verdicts->strings = g_string_chunk_new(1 << 12);
    verdicts->summary =
        (struct verdicts_summary){.path = g_string_chunk_insert(verdicts->strings, path), .sort = "", .filter = ""};
    verdicts->waiting = g_async_queue_new();
    g_mutex_init(&verdicts->lock);
    *desc = (struct journal_desc){
        .path = path, .kind = "review", .format = VERDICTS_FORMAT, .replay = apply, .context = verdicts};
    return verdicts;
}

struct verdicts *verdicts_open(const char *path, const char *source, const struct catalogue *catalogue,
                               struct error *err)
{
    struct journal_desc desc;
    struct verdicts *verdicts = create(path, catalogue, &desc);
    json_auto_t *facts = json_pack("{so si}", "cube", text_json(source), "sources", catalogue->count);
    desc.facts = facts;
    verdicts->journal = journal_open(&desc, err);
    if (verdicts->journal)
        verdicts->writer = g_thread_new("review file", write_entries, verdicts);
    else
        g_clear_pointer(&verdicts, verdicts_close);
    return verdicts;
}

struct verdicts *verdicts_read(const char *path, const struct catalogue *catalogue, struct error *err)
{
    struct journal_desc desc;
    struct verdicts *verdicts = create(path, catalogue, &desc);
    if (!journal_read(&desc, err))
        g_clear_pointer(&verdicts, verdicts_close);
    return verdicts;
}

void verdicts_close(struct verdicts *verdicts)
{
    if (!verdicts)
        return;
    if (verdicts->writer) {
        g_async_queue_push(verdicts->waiting, g_atomic_rc_box_new0(struct receipt));
        g_thread_join(verdicts->writer);
    }
    journal_close(verdicts->journal);
    g_async_queue_unref(verdicts->waiting);
    g_mutex_clear(&verdicts->lock);
    g_hash_table_unref(verdicts->judged);
    g_string_chunk_free(verdicts->strings);
    catalogue_unref(verdicts->catalogue);
    g_free(verdicts);
}

struct judgement verdicts_get(struct verdicts *verdicts, int64_t id)
{
    struct judgement judgement = {VERDICT_NONE, ""};
    if (!verdicts)
        return judgement;
    g_mutex_lock(&verdicts->lock);
    const struct judged *judged = g_hash_table_lookup(verdicts->judged, &id);
    judgement = judged ? judged->judgement : judgement;
    g_mutex_unlock(&verdicts->lock);
    return judgement;
}

struct verdicts_summary verdicts_summary(struct verdicts *verdicts)
{
    g_mutex_lock(&verdicts->lock);
    struct verdicts_summary summary = verdicts->summary;
    g_mutex_unlock(&verdicts->lock);
    return summary;
}

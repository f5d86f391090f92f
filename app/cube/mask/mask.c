#include "cube/mask/mask.h"

#include "base/journal.h"
#include "base/text.h"
#include "cube/mask/spans.h"
#include "cube/world.h"

enum { JOURNAL_FORMAT = 1, NAME_CHARACTERS = 48 };

struct step {
    const char *what;
    GArray *forward, *backward;
};

struct mask {
    struct labels *original;
    char *name, *journal_path;

    GMutex lock; /* of `state` */
    struct mask_state state;

    GRecMutex keeper; /* of the rest, until the journal is open; from then on, only its opener touches them */
    struct labels *committed;
    GArray *steps;
    guint done;           /* the steps after these have been undone */
    size_t entries, seen; /* of the journal: those applied, and those met in the replay that is going on */
    struct journal *journal;
};

static void clear_step(void *pointer)
{
    struct step *step = pointer;
    g_array_unref(step->forward);
    g_array_unref(step->backward);
}

static uint64_t mix(uint64_t digest, uint64_t word)
{
    digest = (digest ^ word) * 0x9e3779b97f4a7c15;
    return digest ^ digest >> 29;
}

/* The place is coarse, so that the last digits of a projection cannot part a mask from its edits. */
static uint64_t digest_grid(const struct cube *cube)
{
    double corner[2];
    world_sky(cube->world, 0, 0, corner);
    uint64_t digest = 0;
    for (int axis = 0; axis < 3; axis++)
        digest = mix(digest, (uint64_t)cube->shape[axis]);
    for (int axis = 0; axis < 2 && isfinite(corner[axis]); axis++)
        digest = mix(digest, (uint64_t)llround(corner[axis] * 999.7));
    return digest;
}

static uint64_t digest_labels(uint64_t digest, const struct labels *labels)
{
    const int *shape = labels_shape(labels);
    for (int z = 0; z < shape[2]; z++) {
        for (int y = 0; !labels_channel_is_empty(labels, z) && y < shape[1]; y++) {
            size_t count;
            const struct label_run *runs = labels_row(labels, y, z, &count);
            for (size_t i = 0; i < count; i++) {
                digest = mix(digest, (uint64_t)z << 40 | (uint64_t)y << 20 | (uint64_t)runs[i].x);
                digest = mix(mix(digest, (uint64_t)runs[i].length), (uint64_t)runs[i].id);
            }
        }
    }
    return digest;
}

/* By contents and not by folder: edits follow a mask that is moved, and leave alone one that is made again. */
static char *choose_journal_path(const struct mask *mask, const struct cube *cube)
{
    g_autofree char *stem = g_strndup(mask->name, NAME_CHARACTERS);
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-+.", '_');
    g_autofree char *file =
        g_strdup_printf("%s-%016" G_GINT64_MODIFIER "x.jsonl", stem, digest_labels(digest_grid(cube), mask->original));
    return g_build_filename(g_get_user_data_dir(), "vitrine", "masks", file, NULL);
}

/* Takes over the labels. */
static void publish(struct mask *mask, struct labels *labels)
{
    size_t count;
    const struct label_source *sources = labels_sources(labels, &count);
    g_mutex_lock(&mask->lock);
    struct mask_state *state = &mask->state;
    struct labels *before = state->labels;
    state->revision += before && before != labels;
    state->labels = labels;
    state->undoable = (int)mask->done;
    state->redoable = (int)(mask->steps->len - mask->done);
    state->highest_id = MAX(state->highest_id, count ? sources[count - 1].id : 0);
    g_mutex_unlock(&mask->lock);
    labels_unref(before);
}

struct mask *mask_create(struct labels *original, const struct cube *cube, const char *name)
{
    struct mask *mask = g_atomic_rc_box_new0(struct mask);
    g_mutex_init(&mask->lock);
    g_rec_mutex_init(&mask->keeper);
    mask->original = original;
    mask->committed = labels_ref(original);
    mask->name = g_path_get_basename(name);
    mask->journal_path = choose_journal_path(mask, cube);
    mask->steps = g_array_new(false, false, sizeof(struct step));
    g_array_set_clear_func(mask->steps, clear_step);
    publish(mask, labels_ref(original));
    return mask;
}

struct mask *mask_ref(struct mask *mask)
{
    return g_atomic_rc_box_acquire(mask);
}

static void clear_mask(void *pointer)
{
    struct mask *mask = pointer;
    journal_close(mask->journal);
    g_array_unref(mask->steps);
    labels_unref(mask->committed);
    labels_unref(mask->state.labels);
    labels_unref(mask->original);
    g_free(mask->name);
    g_free(mask->journal_path);
    g_mutex_clear(&mask->lock);
    g_rec_mutex_clear(&mask->keeper);
}

void mask_unref(struct mask *mask)
{
    if (mask)
        g_atomic_rc_box_release_full(mask, clear_mask);
}

struct labels *mask_original(const struct mask *mask)
{
    return mask->original;
}

const char *mask_journal_path(const struct mask *mask)
{
    return mask->journal_path;
}

struct mask_state mask_state(struct mask *mask)
{
    g_mutex_lock(&mask->lock);
    struct mask_state state = mask->state;
    labels_ref(state.labels);
    g_mutex_unlock(&mask->lock);
    return state;
}

/* Takes over the labels, which are what the journal comes to with one more entry. */
static void settle(struct mask *mask, struct labels *labels)
{
    labels_unref(mask->committed);
    mask->committed = labels;
    mask->entries++;
    publish(mask, labels_ref(labels));
}

/* Takes over the spans and their result. */
static void add_step(struct mask *mask, const char *what, GArray *forward, struct labels *result)
{
    struct step step = {g_intern_string(what), forward, spans_between(result, mask->committed)};
    g_array_append_val(g_array_set_size(mask->steps, mask->done++), step);
    settle(mask, result);
}

static bool check_move(const struct mask *mask, bool is_undo, struct error *err)
{
    return (is_undo ? mask->done > 0 : mask->done < mask->steps->len) ||
           error_set(err, "the mask has no edit to %s", is_undo ? "undo" : "redo");
}

static const struct step *move(struct mask *mask, bool is_undo)
{
    const struct step *step = &g_array_index(mask->steps, struct step, is_undo ? --mask->done : mask->done++);
    settle(mask, spans_apply(mask->committed, is_undo ? step->backward : step->forward));
    return step;
}

static bool replay(void *context, const json_t *entry, struct error *err)
{
    struct mask *mask = context;
    if (mask->seen++ < mask->entries)
        return true;
    const char *what = json_string_value(json_object_get(entry, "edit"));
    if (!what)
        return error_set(err, "this line names no edit");
    bool is_undo = g_str_equal(what, "undo");
    if (is_undo || g_str_equal(what, "redo"))
        return check_move(mask, is_undo, err) && move(mask, is_undo);
    GArray *spans = spans_from_json(json_object_get(entry, "spans"), labels_shape(mask->original), err);
    if (spans)
        add_step(mask, what, spans, spans_apply(mask->committed, spans));
    return spans != NULL;
}

static struct journal_desc describe_journal(struct mask *mask, json_t *facts)
{
    mask->seen = 0;
    return (struct journal_desc){mask->journal_path, "mask edits", JOURNAL_FORMAT, facts, NULL, replay, mask};
}

static void note_trouble(struct mask *mask, const struct error *err)
{
    g_mutex_lock(&mask->lock);
    mask->state.trouble = err ? g_intern_string(err->message) : NULL;
    g_mutex_unlock(&mask->lock);
}

void mask_resume(struct mask *mask)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&mask->keeper);
    if (mask->journal || !g_file_test(mask->journal_path, G_FILE_TEST_EXISTS))
        return;
    struct error err;
    struct journal_desc desc = describe_journal(mask, NULL);
    note_trouble(mask, journal_read(&desc, &err) ? NULL : &err);
}

/* Where the journal has been deleted or cut short, new entries would not follow from those in it. */
static void start_afresh(struct mask *mask)
{
    g_array_set_size(mask->steps, mask->done = 0);
    settle(mask, labels_ref(mask->original));
    mask->entries = 0;
}

bool mask_open(struct mask *mask, struct error *err)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&mask->keeper);
    const int *shape = labels_shape(mask->original);
    json_auto_t *facts = json_pack("{so s[iii]}", "mask", text_json(mask->name), "shape", shape[0], shape[1], shape[2]);
    while (!mask->journal) {
        struct journal_desc desc = describe_journal(mask, facts);
        if (!(mask->journal = journal_open(&desc, err)))
            return false;
        note_trouble(mask, NULL);
        if (mask->seen < mask->entries) {
            mask_close(mask);
            start_afresh(mask);
        }
    }
    return true;
}

void mask_close(struct mask *mask)
{
    g_autoptr(GRecMutexLocker) locker G_GNUC_UNUSED = g_rec_mutex_locker_new(&mask->keeper);
    g_clear_pointer(&mask->journal, journal_close);
    publish(mask, labels_ref(mask->committed));
}

void mask_sketch(struct mask *mask, const GArray *spans)
{
    if (spans->len)
        publish(mask, spans_apply(mask->state.labels, spans));
}

/* Takes over the entry. */
static bool record(struct mask *mask, json_t *entry, struct error *err)
{
    bool ok = journal_append(mask->journal, entry, err);
    json_decref(entry);
    if (!ok)
        mask_close(mask);
    return ok;
}

bool mask_commit(struct mask *mask, const char *what, int64_t *voxels, struct error *err)
{
    g_autoptr(GArray) spans = spans_between(mask->committed, mask->state.labels);
    *voxels = spans_count_voxels(spans);
    if (!spans->len) {
        publish(mask, labels_ref(mask->committed));
        return true;
    }
    if (!record(mask, json_pack("{ss so}", "edit", what, "spans", spans_json(spans)), err))
        return false;
    add_step(mask, what, g_steal_pointer(&spans), labels_ref(mask->state.labels));
    return true;
}

static const char *record_move(struct mask *mask, bool is_undo, int64_t *voxels, struct error *err)
{
    if (!check_move(mask, is_undo, err) || !record(mask, json_pack("{ss}", "edit", is_undo ? "undo" : "redo"), err))
        return NULL;
    const struct step *step = move(mask, is_undo);
    *voxels = spans_count_voxels(step->forward);
    return step->what;
}

const char *mask_undo(struct mask *mask, int64_t *voxels, struct error *err)
{
    return record_move(mask, true, voxels, err);
}

const char *mask_redo(struct mask *mask, int64_t *voxels, struct error *err)
{
    return record_move(mask, false, voxels, err);
}

void mask_follow(struct mask *mask, int revision, const GArray *spans)
{
    if (revision <= mask->state.revision)
        return;
    publish(mask, spans_apply(mask->original, spans));
    g_mutex_lock(&mask->lock);
    mask->state.revision = revision;
    g_mutex_unlock(&mask->lock);
}

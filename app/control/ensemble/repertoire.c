#include "control/ensemble/repertoire.h"

#include "cube/mask/spans.h"
#include "show/loading.h"

/* The worst is the greatest. */
enum state { STATE_READY, STATE_PREPARING, STATE_FAILED };

/* What is sent. The description's pointer means nothing on arrival. */
struct order {
    struct subject_desc desc;
    struct data_key key;
    guint edit_count; /* of the spans that follow it */
};

struct entry {
    uint64_t serial;
    bool is_sent;
    struct order order;
    GArray *edits; /* by which the mask differs from its file */
    struct content *content;
    struct subject *subject;
    enum state own, everywhere;
    struct error err;
};

struct repertoire {
    const struct cluster *cluster;
    struct renderer *renderer;
    GPtrArray *entries; /* oldest first, and the same on every rank after an update */
    uint64_t last_serial;
    struct loading *loading;
};

static void destroy_entry(void *pointer)
{
    struct entry *entry = pointer;
    subject_release(entry->subject);
    content_unref(entry->content);
    g_array_unref(entry->edits);
    g_free(entry);
}

struct repertoire *repertoire_create(const struct cluster *cluster, struct renderer *renderer)
{
    struct repertoire *repertoire = g_new0(struct repertoire, 1);
    *repertoire = (struct repertoire){cluster, renderer, g_ptr_array_new_with_free_func(destroy_entry), 0, NULL};
    return repertoire;
}

void repertoire_destroy(struct repertoire *repertoire)
{
    loading_destroy(repertoire->loading);
    g_ptr_array_unref(repertoire->entries);
    g_free(repertoire);
}

static struct entry *entry_at(const struct repertoire *repertoire, guint index)
{
    return repertoire->entries->pdata[index];
}

static struct entry *add_entry(struct repertoire *repertoire, uint64_t serial)
{
    struct entry *entry = g_new0(struct entry, 1);
    entry->serial = repertoire->last_serial = serial;
    entry->edits = spans_create();
    entry->everywhere = STATE_PREPARING;
    entry->own = repertoire->cluster->rank == 0 ? STATE_READY : STATE_PREPARING;
    g_ptr_array_add(repertoire->entries, entry);
    return entry;
}

static struct entry *entry_of(const struct repertoire *repertoire, const struct subject *subject)
{
    for (guint i = 0; i < repertoire->entries->len; i++)
        if (entry_at(repertoire, i)->subject == subject)
            return entry_at(repertoire, i);
    return NULL;
}

static void list_edits(struct entry *entry)
{
    struct mask *mask = content_mask(entry->subject->desc.content);
    struct mask_state state = mask_state(mask);
    labels_compare(mask_original(mask), state.labels, entry->edits);
    entry->order.edit_count = entry->edits->len;
    entry->order.desc.mask_revision = state.revision;
    labels_unref(state.labels);
}

enum step repertoire_share(struct repertoire *repertoire, struct subject *subject, struct error *err)
{
    struct entry *entry = entry_of(repertoire, subject);
    if (!entry && repertoire->entries->len < REPERTOIRE_MOST_LOOKS) {
        entry = add_entry(repertoire, repertoire->last_serial + 1);
        entry->subject = subject_ref(subject);
        entry->order = (struct order){subject->desc, subject->desc.content->key, 0};
        entry->order.desc.look = subject->asked;
        if (subject->desc.mask_revision)
            list_edits(entry);
    }
    if (!entry || entry->everywhere != STATE_FAILED)
        return entry && entry->everywhere == STATE_READY ? STEP_DONE : STEP_WAITING;
    *err = entry->err;
    return STEP_FAILED;
}

struct repertoire_news repertoire_news(struct repertoire *repertoire)
{
    struct repertoire_news news = {0};
    for (guint i = 0; i < repertoire->entries->len; i++)
        if (entry_at(repertoire, i)->subject->holders > 1)
            news.serials[news.count++] = entry_at(repertoire, i)->serial;
    return news;
}

uint64_t repertoire_serial(const struct repertoire *repertoire, const struct subject *subject)
{
    const struct entry *entry = entry_of(repertoire, subject);
    return entry ? entry->serial : 0;
}

bool repertoire_is_busy(const struct repertoire *repertoire)
{
    for (guint i = 0; i < repertoire->entries->len; i++)
        if (entry_at(repertoire, i)->everywhere == STATE_PREPARING)
            return true;
    return false;
}

struct subject *repertoire_find(const struct repertoire *repertoire, uint64_t serial)
{
    for (guint i = 0; i < repertoire->entries->len; i++)
        if (entry_at(repertoire, i)->serial == serial)
            return entry_at(repertoire, i)->subject;
    return NULL;
}

static struct content *find_content(const struct repertoire *repertoire, const struct data_key *key)
{
    for (guint i = 0; i < repertoire->entries->len; i++)
        if (entry_at(repertoire, i)->content && data_key_equal(&entry_at(repertoire, i)->order.key, key))
            return content_ref(entry_at(repertoire, i)->content);
    return NULL;
}

static bool is_listed(const struct repertoire_news *news, uint64_t serial)
{
    for (int i = 0; i < news->count; i++)
        if (news->serials[i] == serial)
            return true;
    return false;
}

/* New looks come before old ones go, so that data that they have in common stays loaded. */
void repertoire_update(struct repertoire *repertoire, const struct repertoire_news *news)
{
    for (int i = 0; i < news->count; i++)
        if (news->serials[i] > repertoire->last_serial)
            add_entry(repertoire, news->serials[i]);
    for (guint i = 0; i < repertoire->entries->len; i++) {
        struct entry *entry = entry_at(repertoire, i);
        if (entry->is_sent || !is_listed(news, entry->serial))
            continue;
        cluster_broadcast(repertoire->cluster, &entry->order, sizeof entry->order, NULL, NULL);
        g_array_set_size(entry->edits, entry->order.edit_count);
        if (entry->edits->len)
            cluster_broadcast(repertoire->cluster, entry->edits->data, entry->edits->len * sizeof(struct label_span),
                              NULL, NULL);
        entry->is_sent = true;
        entry->content = find_content(repertoire, &entry->order.key);
    }
    for (guint i = repertoire->entries->len; i-- > 0;)
        if (!is_listed(news, entry_at(repertoire, i)->serial))
            g_ptr_array_remove_index(repertoire->entries, i);
}

static bool waits_for(const struct entry *entry, const struct loading *loading)
{
    return entry->own == STATE_PREPARING && !entry->content &&
           data_key_equal(&entry->order.key, &loading->scene.look.data);
}

/* Hands a load that is done to the looks that wait for it, and cancels one that none does. */
static void tend_loading(struct repertoire *repertoire)
{
    struct loading *loading = repertoire->loading;
    bool is_done = loading_is_done(loading), is_wanted = false;
    for (guint i = 0; i < repertoire->entries->len && !loading->progress.cancelled; i++) {
        struct entry *entry = entry_at(repertoire, i);
        if (!waits_for(entry, loading))
            continue;
        is_wanted = true;
        if (is_done && loading_wait(loading, &entry->err))
            entry->content = content_ref(loading->content);
        else if (is_done)
            entry->own = STATE_FAILED;
    }
    loading->progress.cancelled = !is_wanted;
    if (is_done)
        g_clear_pointer(&repertoire->loading, loading_destroy);
}

static enum step prepare(struct repertoire *repertoire, struct entry *entry)
{
    if (!entry->content && !repertoire->loading)
        repertoire->loading =
            loading_start(&(struct loading_desc){.scene = &(struct scene){.look.data = entry->order.key}});
    if (!entry->content)
        return STEP_WAITING;
    entry->order.desc.content = entry->content;
    if (entry->order.desc.mask_revision)
        mask_follow(content_mask(entry->content), entry->order.desc.mask_revision, entry->edits);
    if (!entry->subject)
        entry->subject = subject_create(repertoire->renderer, &entry->order.desc);
    enum step step = renderer_work(subject_advance, entry->subject, 0, &entry->err);
    entry->own = step == STEP_DONE ? STATE_READY : step == STEP_FAILED ? STATE_FAILED : STATE_PREPARING;
    return step;
}

bool repertoire_work(struct repertoire *repertoire)
{
    if (repertoire->loading)
        tend_loading(repertoire);
    /* The newest is the one that an operator is waiting for. */
    for (guint i = repertoire->entries->len; i-- > 0;)
        if (entry_at(repertoire, i)->own == STATE_PREPARING &&
            prepare(repertoire, entry_at(repertoire, i)) != STEP_WAITING)
            return true;
    return false;
}

void repertoire_give_states(const struct repertoire *repertoire, int64_t states[REPERTOIRE_MOST_LOOKS])
{
    for (guint i = 0; i < repertoire->entries->len; i++)
        states[i] = entry_at(repertoire, i)->own;
}

void repertoire_take_states(struct repertoire *repertoire, const int64_t states[REPERTOIRE_MOST_LOOKS])
{
    for (guint i = 0; i < repertoire->entries->len; i++) {
        struct entry *entry = entry_at(repertoire, i);
        if (states[i] == STATE_FAILED && entry->everywhere != STATE_FAILED)
            cluster_agree(repertoire->cluster, entry->own != STATE_FAILED, &entry->err);
        entry->everywhere = (enum state)states[i];
    }
}

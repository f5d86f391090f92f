#include "control/player/preload.h"

#include "control/ensemble/ensemble.h"
#include "show/loading.h"

/* Cancelled loads that may still be winding down when another starts. */
enum { MOST_ABANDONED = 2 };

struct item {
    struct scene scene;
    struct loading *loading;
    struct content *content;
    struct subject *subject;
    bool has_failed;
    struct error err;
};

struct preload {
    const struct stage *stage;
    GPtrArray *items; /* those wanted in this frame come first, in order */
    guint wanted;
    GPtrArray *abandoned;
};

static void destroy_item(void *pointer)
{
    struct item *item = pointer;
    subject_release(item->subject);
    content_unref(item->content);
    loading_destroy(item->loading);
    g_free(item);
}

struct preload *preload_create(const struct stage *stage)
{
    struct preload *preload = g_new0(struct preload, 1);
    preload->stage = stage;
    preload->items = g_ptr_array_new_with_free_func(destroy_item);
    preload->abandoned = g_ptr_array_new_with_free_func((GDestroyNotify)loading_destroy);
    return preload;
}

void preload_destroy(struct preload *preload)
{
    g_ptr_array_unref(preload->items);
    g_ptr_array_unref(preload->abandoned);
    g_free(preload);
}

static struct item *item_at(const struct preload *preload, guint index)
{
    return preload->items->pdata[index];
}

/* The number of items if there is none. */
static guint index_of(const struct preload *preload, const struct look *look)
{
    guint index = 0;
    while (index < preload->items->len && !look_equal(&item_at(preload, index)->scene.look, look))
        index++;
    return index;
}

static struct content *find_content(const struct preload *preload, const struct data_key *key,
                                    bool (*suits)(const struct data_key *, const struct data_key *))
{
    struct content *shown[] = {preload->stage->content, preload->stage->previous_content};
    for (guint i = 0; i < 2 + preload->items->len; i++) {
        struct content *content = i < 2 ? shown[i] : item_at(preload, i - 2)->content;
        if (content && suits(&content->key, key))
            return content;
    }
    return NULL;
}

struct content *preload_find(const struct preload *preload, const struct data_key *key)
{
    return find_content(preload, key, data_key_equal);
}

static struct item *find_loader(const struct preload *preload, const struct data_key *key)
{
    for (guint i = 0; i < preload->items->len; i++)
        if (item_at(preload, i)->loading && data_key_equal(&item_at(preload, i)->scene.look.data, key))
            return item_at(preload, i);
    return NULL;
}

void preload_want(struct preload *preload, const struct scene *scene)
{
    guint index = index_of(preload, &scene->look);
    if (index < preload->wanted)
        return;
    struct item *item =
        index < preload->items->len ? g_ptr_array_steal_index(preload->items, index) : g_new0(struct item, 1);
    item->scene = *scene;
    struct content *content = item->content || item->loading ? NULL : preload_find(preload, &scene->look.data);
    if (content)
        item->content = content_ref(content);
    g_ptr_array_insert(preload->items, (int)preload->wanted++, item);
    /* Of the items that share data, the most urgent holds the load. */
    struct item *loader = item->content || item->has_failed ? NULL : find_loader(preload, &scene->look.data);
    if (loader && index_of(preload, &loader->scene.look) >= preload->wanted)
        item->loading = g_steal_pointer(&loader->loading);
}

size_t preload_wanted_bytes(const struct preload *preload)
{
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    size_t bytes = 0;
    for (guint i = 0; i < preload->wanted; i++) {
        const struct content *content = item_at(preload, i)->content;
        const struct scenery *scenery = content ? content_scenery(content) : NULL;
        if (scenery && g_hash_table_add(counted, (void *)scenery))
            for (size_t volume = 0; volume < scenery->volume_count; volume++)
                bytes += scenery->volumes[volume].brick_count * sizeof(struct scenery_brick);
        for (enum role role = 0; content && role < ROLE_COUNT; role++) {
            struct layer *layer = content->layers[role];
            if (layer && g_hash_table_add(counted, layer))
                bytes += layer_bytes(layer);
        }
    }
    return bytes;
}

static void let_go_of_unwanted(struct preload *preload)
{
    while (preload->items->len > preload->wanted) {
        struct item *item = item_at(preload, preload->wanted);
        if (item->loading) {
            item->loading->progress.cancelled = true;
            g_ptr_array_add(preload->abandoned, g_steal_pointer(&item->loading));
        }
        g_ptr_array_remove_index(preload->items, preload->wanted);
    }
    for (guint i = preload->abandoned->len; i-- > 0;)
        if (loading_is_done(preload->abandoned->pdata[i]))
            g_ptr_array_remove_index(preload->abandoned, i);
    preload->wanted = 0;
}

static bool may_share_layers(const struct data_key *a, const struct data_key *b)
{
    return a->revision == b->revision && strcmp(a->source, b->source) == 0;
}

static enum step load(struct preload *preload, struct item *item)
{
    const struct data_key *key = &item->scene.look.data;
    struct content *content = item->loading ? NULL : preload_find(preload, key);
    if (!content && !item->loading && preload->abandoned->len <= MOST_ABANDONED)
        item->loading = loading_start(&(struct loading_desc){
            .scene = &item->scene, .donor = find_content(preload, key, may_share_layers), .resumes_edits = true});
    if (!content && (!item->loading || !loading_is_done(item->loading)))
        return STEP_WAITING;
    if (content || loading_wait(item->loading, &item->err))
        item->content = content_ref(content ? content : item->loading->content);
    g_clear_pointer(&item->loading, loading_destroy);
    return item->content ? STEP_DONE : STEP_FAILED;
}

static enum step advance_item(struct preload *preload, struct item *item, double deadline_s)
{
    if (!item->content)
        STEP_THROUGH(load(preload, item));
    const struct presenter *presenter = preload->stage->presenter;
    struct subject_desc desc = presenter_subject_desc(presenter, &item->scene, item->content);
    /* Detail follows the camera and the mask its edits, and neither is worth starting again for. */
    if (item->subject) {
        desc.detail = item->subject->desc.detail;
        desc.mask_revision = item->subject->desc.mask_revision;
    }
    if (!item->subject || !subject_matches(item->subject, &desc)) {
        subject_release(item->subject);
        item->subject = subject_create(presenter->renderer, &desc);
    }
    STEP_THROUGH(renderer_work(subject_advance, item->subject, deadline_s, &item->err));
    return ensemble_share(presenter->ensemble, item->subject, &item->err);
}

enum step preload_advance(struct preload *preload, double deadline_s, struct error *err)
{
    let_go_of_unwanted(preload);
    for (guint i = 0; i < preload->items->len; i++) {
        struct item *item = item_at(preload, i);
        enum step step = item->has_failed ? STEP_DONE : advance_item(preload, item, deadline_s);
        if (step == STEP_FAILED) {
            item->has_failed = true;
            g_clear_pointer(&item->subject, subject_release);
            *err = item->err;
        }
        if (step != STEP_DONE)
            return step;
    }
    return STEP_DONE;
}

enum step preload_state(const struct preload *preload, const struct look *look, struct error *err)
{
    guint index = index_of(preload, look);
    const struct item *item = index < preload->items->len ? item_at(preload, index) : NULL;
    if (!item || !item->has_failed)
        return item && item->subject && item->subject->is_ready
                   ? ensemble_share(preload->stage->presenter->ensemble, item->subject, err)
                   : STEP_WAITING;
    *err = item->err;
    return STEP_FAILED;
}

void preload_retry(struct preload *preload)
{
    for (guint i = 0; i < preload->items->len; i++)
        item_at(preload, i)->has_failed = false;
}

double preload_progress(const struct preload *preload, const struct data_key *key)
{
    const struct item *loader = find_loader(preload, key);
    return loader ? 0.9 * loader->loading->progress.fraction : preload_find(preload, key) ? 0.95 : 0;
}

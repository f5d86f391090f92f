#include "control/tasks/recorder.h"

#include "base/text.h"
#include "control/tasks/tasks.h"
#include "show/bookmarks.h"
#include "show/recording.h"

enum { MOST_NAME_BYTES = 200 };

struct order {
    char *name; /* NULL if none was given */
    struct recording *recording;
    struct scene scene; /* that is asked about, and then the one that was found */
    json_t *found;
};

static struct order *create_order(const struct call *call)
{
    struct order *order = g_new0(struct order, 1);
    order->name = g_strstrip(g_strjoinv(" ", (char **)call->arguments));
    if (!*order->name)
        g_clear_pointer(&order->name, g_free);
    return order;
}

static void destroy_order(void *context)
{
    struct order *order = context;
    g_free(order->name);
    recording_destroy(order->recording);
    json_decref(order->found);
    g_free(order);
}

static bool give_order(struct call *call, struct order *order, struct errand errand, struct error *err)
{
    errand.context = order;
    errand.destroy = destroy_order;
    return call->is_deferred = tasks_errand(call->stage, call->ticket, &errand, err);
}

static bool begin_cue(void *context, struct stage *stage, const struct scene *scene, struct content *content,
                      struct error *err G_GNUC_UNUSED)
{
    struct order *order = context;
    order->recording = recording_create(scene, content->layers[ROLE_FIRST]->dataset, stage->player->show, order->name);
    return true;
}

static bool save(void *context, struct error *err)
{
    return recording_save(((struct order *)context)->recording, err);
}

static json_t *report_cue(void *context, struct stage *stage)
{
    const struct recording *recording = ((struct order *)context)->recording;
    g_autofree char *message = g_strdup_printf("recorded as cue %d of %s", recording->number, recording->path);
    stage_tell(stage, message);
    return json_pack("{so si}", "file", text_json(recording->path), "cue", recording->number);
}

bool command_record(struct call *call, struct error *err)
{
    return give_order(call, create_order(call), (struct errand){.begin = begin_cue, .work = save, .finish = report_cue},
                      err);
}

/* A name has to come back from the file, and from a list on a terminal, as it was typed. */
static bool check_name(const char *name, struct error *err)
{
    g_autofree char *printable = text_printable(name ? name : "");
    return !name || (g_str_equal(printable, name) && strlen(name) <= MOST_NAME_BYTES) ||
           error_set(err, "a bookmark's name is one line of text, of at most %d bytes", MOST_NAME_BYTES);
}

static bool begin_bookmark(void *context, struct stage *stage G_GNUC_UNUSED, const struct scene *scene,
                           struct content *content, struct error *err)
{
    struct order *order = context;
    order->recording = recording_create_bookmark(scene, content->layers[ROLE_FIRST]->dataset, order->name);
    return check_name(order->name, err);
}

static json_t *report_bookmark(void *context, struct stage *stage)
{
    const struct recording *recording = ((struct order *)context)->recording;
    g_autofree char *message = g_strdup_printf("bookmarked as \"%s\"", recording->title);
    stage_tell(stage, message);
    return json_pack("{so so si}", "name", text_json(recording->title), "file", text_json(recording->path), "cue",
                     recording->number);
}

bool command_bookmark(struct call *call, struct error *err)
{
    return give_order(call, create_order(call),
                      (struct errand){.begin = begin_bookmark, .work = save, .finish = report_bookmark}, err);
}

static bool begin_search(void *context, struct stage *stage G_GNUC_UNUSED, const struct scene *scene,
                         struct content *content G_GNUC_UNUSED, struct error *err)
{
    struct order *order = context;
    order->scene = *scene;
    return check_name(order->name, err);
}

static bool list(void *context, struct error *err)
{
    struct order *order = context;
    order->found = bookmarks_list(order->scene.look.data.source, err);
    return order->found != NULL;
}

static json_t *report_found(void *context, struct stage *stage G_GNUC_UNUSED)
{
    return json_incref(((struct order *)context)->found);
}

bool command_bookmarks(struct call *call, struct error *err)
{
    return give_order(call, create_order(call),
                      (struct errand){.begin = begin_search, .work = list, .finish = report_found}, err);
}

static bool find(void *context, struct error *err)
{
    struct order *order = context;
    g_autofree char *source = g_strdup(order->scene.look.data.source);
    order->found = bookmarks_find(source, order->name ? order->name : "", &order->scene, err);
    return order->found != NULL;
}

bool command_recall(struct call *call, struct error *err)
{
    struct order *order = create_order(call);
    return give_order(
        call, order,
        (struct errand){.begin = begin_search, .work = find, .finish = report_found, .restores = &order->scene}, err);
}

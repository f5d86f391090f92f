#include "control/reports/reading.h"

#include "base/clock.h"
#include "base/text.h"
#include "render/overlay/words.h"
#include "scene/cursor.h"

enum { MOST_WAITING = 64 };
/* A hand moves the cursor every frame, which is more than a terminal can use. */
static const double SHORTEST_GAP_S = 0.1;

struct reading {
    struct profile *coming; /* one at a time; the presenter has the latest that is done */
    GArray *tickets;
    struct profile *told;
    int told_channel;
    double told_s;
    bool is_stale;
};

struct reading *reading_create(void)
{
    struct reading *reading = g_new0(struct reading, 1);
    reading->tickets = g_array_new(false, false, sizeof(uint64_t));
    return reading;
}

void reading_destroy(struct stage *stage)
{
    struct reading *reading = stage->reading;
    for (guint i = 0; i < reading->tickets->len; i++)
        server_refuse(stage->server, g_array_index(reading->tickets, uint64_t, i), "the renderer is quitting");
    g_array_unref(reading->tickets);
    profile_release(reading->coming);
    profile_release(reading->told);
    g_clear_pointer(&stage->presenter->profile, profile_release);
    g_free(reading);
}

void reading_refresh(struct reading *reading)
{
    reading->is_stale = true;
}

bool command_reading(struct call *call, struct error *err)
{
    GArray *tickets = call->stage->reading->tickets;
    if (call->stage->content && content_scenery(call->stage->content))
        return error_set(err, "the cursor reads a cube, and this is a scene of volumes");
    if (tickets->len >= MOST_WAITING)
        return error_set(err, "%d readings are waiting already", MOST_WAITING);
    g_array_append_val(tickets, call->ticket);
    return call->is_deferred = true;
}

static json_t *spectrum_json(const struct profile *profile)
{
    json_t *places = json_array(), *values = json_array();
    for (int z = 0; z < profile->cube->shape[2]; z++) {
        json_array_append_new(places, number_json(world_depth(profile->cube->world, z)));
        json_array_append_new(values, number_json(profile->values[z]));
    }
    return json_pack("{so so}", "spectral", places, "values", values);
}

static json_t *reading_json(const struct profile *profile, int channel)
{
    if (!profile || !profile->values)
        return json_null();
    const struct cube *cube = profile->cube;
    g_auto(GStrv) lines = words_reading(cube, (int[]){profile->x, profile->y, channel}, profile);
    json_t *text = json_array();
    for (char **line = lines; *line; line++)
        json_array_append_new(text, text_json(*line));
    double sky[2];
    bool has_sky = world_sky(cube->world, profile->x, profile->y, sky);
    struct world_axis axis = world_axis(cube->world, 2);
    return json_pack("{s[iii] so so so so so so so so so}", "voxel", profile->x, profile->y, channel, "value",
                     number_json(profile->values[channel]), "unit", *cube->unit ? text_json(cube->unit) : json_null(),
                     "lon", number_json(has_sky ? sky[0] : NAN), "lat", number_json(has_sky ? sky[1] : NAN), "spectral",
                     number_json(world_depth(cube->world, channel)), "spectral_name", text_json(axis.name),
                     "spectral_unit", text_json(axis.unit), "text", text, "spectrum", spectrum_json(profile));
}

static void publish(struct stage *stage, struct profile *profile, int channel)
{
    struct reading *reading = stage->reading;
    bool has_changed = profile != reading->told || channel != reading->told_channel;
    if (!reading->is_stale && (!has_changed || clock_now_s() - reading->told_s < SHORTEST_GAP_S))
        return;
    if (profile || has_changed)
        server_broadcast(stage->server, "reading", reading_json(profile, channel));
    profile_release(reading->told);
    reading->told = profile_ref(profile);
    reading->told_channel = channel;
    reading->told_s = clock_now_s();
    reading->is_stale = false;
}

static void answer(struct stage *stage, const struct profile *profile, int channel)
{
    GArray *tickets = stage->reading->tickets;
    for (guint i = 0; i < tickets->len; i++) {
        uint64_t ticket = g_array_index(tickets, uint64_t, i);
        if (profile && !profile->values)
            server_refuse(stage->server, ticket, profile->err.message);
        else
            server_reply(stage->server, ticket, reading_json(profile, channel));
    }
    g_array_set_size(tickets, 0);
}

bool reading_track(struct profile **latest, struct profile **coming, const struct content *content,
                   const struct scene *scene, int voxel[3])
{
    struct cube *cube = content && !content_scenery(content) ? content->layers[ROLE_FIRST]->cube : NULL;
    bool has_voxel = cube && cursor_voxel(scene->cursor, cube, voxel);
    if (*coming && profile_is_done(*coming)) {
        profile_release(*latest);
        *latest = g_steal_pointer(coming);
    }
    if (*latest && (!has_voxel || (*latest)->cube != cube))
        g_clear_pointer(latest, profile_release);
    if (!has_voxel || (*latest && (*latest)->x == voxel[0] && (*latest)->y == voxel[1]))
        return true;
    if (!*coming)
        *coming = profile_start(cube, voxel[0], voxel[1]);
    return false;
}

void reading_advance(struct stage *stage)
{
    struct profile **latest = &stage->presenter->profile;
    bool had_failed = *latest && !(*latest)->values;
    int voxel[3] = {0};
    bool is_current = reading_track(latest, &stage->reading->coming, stage->content, &stage->scene, voxel);
    if (*latest && !(*latest)->values && !had_failed)
        stage_tell(stage, (*latest)->err.message);
    if (is_current)
        answer(stage, *latest, voxel[2]);
    publish(stage, *latest, *latest ? voxel[2] : 0);
}

#include "control/player/narration.h"

#include "audio/narrator.h"
#include "control/player/player.h"
#include "show/translation.h"

/* The device reports in coarse steps, which the picture must not show: the clock closes the gap over about this long.
 */
static const double CATCH_UP_S = 0.25;

struct narration {
    struct narrator *narrator; /* NULL until a show needs one */
    char *playing;             /* NULL while the clock is stopped or the cue is silent */
    bool has_failed;
};

struct narration *narration_create(void)
{
    return g_new0(struct narration, 1);
}

void narration_destroy(struct narration *narration)
{
    narrator_destroy(narration->narrator);
    g_free(narration->playing);
    g_free(narration);
}

void narration_check_device(struct narration *narration, const struct show *show)
{
    if (!show->is_narrated)
        return;
    if (!narration->narrator)
        narration->narrator = narrator_create();
    narration_restart(narration);
    narrator_play(narration->narrator, "", 0);
}

void narration_restart(struct narration *narration)
{
    if (narration->playing)
        narrator_stop(narration->narrator);
    g_clear_pointer(&narration->playing, g_free);
}

void narration_advance(struct narration *narration, struct stage *stage)
{
    if (!narration->narrator)
        return;
    double time_s;
    const struct cue *cue = player_playing(stage->player, &time_s);
    bool runs = cue && !stage->player->position.is_paused;
    const char *path = translation_choose(runs ? cue->narration : NULL, stage->scene.language);
    if (!*path) {
        narration_restart(narration);
    } else if (g_strcmp0(path, narration->playing) != 0) {
        g_free(narration->playing);
        narration->playing = g_strdup(path);
        narrator_play(narration->narrator, path, time_s);
    }
    struct error err;
    bool has_failed = narrator_has_failed(narration->narrator, &err);
    if (has_failed && !narration->has_failed) {
        error_prefix(&err, "the show goes on without narration");
        stage_tell(stage, err.message);
    }
    narration->has_failed = has_failed;
}

double narration_step_clock(const struct narration *narration, double time_s, double step_s)
{
    double heard_s = narration->playing ? narrator_time_s(narration->narrator) : NAN, next_s = time_s + step_s;
    return isnan(heard_s) ? next_s : fmax(time_s, next_s + (heard_s - next_s) * fmin(1, step_s / CATCH_UP_S));
}

bool narration_has_sound(const struct narration *narration)
{
    return !narration->has_failed;
}

#include "audio/narrator.h"

#include "audio/sound_file.h"
#include "base/clock.h"

#include <SDL.h>
#include <math.h>

enum { BLOCK_FRAMES = 1024, FEED_PERIOD_US = 5000 };
/* How much is queued ahead, which is also how long a voice goes on after it is stopped. */
static const double LEAD_S = 0.15;
/* A device that takes nothing for this long has gone, and must not hold the show's clock. */
static const double STALL_S = 1;

struct narrator {
    GThread *thread;
    GMutex lock; /* for all that follows */
    GCond has_order;
    unsigned order; /* counts them, so that the thread sees when its own is out of date */
    char *path;     /* of an order that has not been taken yet */
    double from_s, time_s;
    bool is_ending, has_failed;
    struct error failure;
};

struct playback {
    struct narrator *narrator;
    unsigned order;
    SNDFILE *file;
    SF_INFO info;
    SDL_AudioDeviceID device;
    sf_count_t next_frame;
};

/* Returns whether the playback is still wanted. */
static bool publish(const struct playback *playback, double time_s, const struct error *failure)
{
    struct narrator *narrator = playback->narrator;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&narrator->lock);
    narrator->has_failed = failure != NULL;
    if (failure)
        narrator->failure = *failure;
    if (narrator->order == playback->order)
        narrator->time_s = time_s;
    return narrator->order == playback->order;
}

static bool open_device(struct playback *playback, struct error *err)
{
    SDL_AudioSpec format = {.freq = playback->info.samplerate,
                            .format = AUDIO_F32SYS,
                            .channels = (Uint8)playback->info.channels,
                            .samples = BLOCK_FRAMES};
    if (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        playback->device = SDL_OpenAudioDevice(NULL, false, &format, NULL, 0);
    if (playback->device)
        return true;
    error_set(err, "there is no sound device (%s)", SDL_GetError());
    /* The next attempt then looks at every driver again. */
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return false;
}

static double queued_s(const struct playback *playback)
{
    double frame_bytes = (double)sizeof(float) * playback->info.channels;
    return SDL_GetQueuedAudioSize(playback->device) / frame_bytes / playback->info.samplerate;
}

/* The gain runs from one value to the other, since a voice that is cut in mid-word clicks. False at the file's end. */
static bool queue_block(struct playback *playback, float first_gain, float last_gain)
{
    int channels = playback->info.channels;
    float samples[SOUND_MOST_CHANNELS * BLOCK_FRAMES];
    int frames = (int)sf_readf_float(playback->file, samples, BLOCK_FRAMES);
    for (int frame = 0; frame < frames; frame++)
        for (int channel = 0; channel < channels; channel++)
            samples[frame * channels + channel] *= first_gain + (last_gain - first_gain) * (float)frame / BLOCK_FRAMES;
    playback->next_frame += frames;
    SDL_QueueAudio(playback->device, samples, (Uint32)(frames * channels) * sizeof(float));
    return frames == BLOCK_FRAMES;
}

static bool feed(struct playback *playback, struct error *err)
{
    bool has_more = queue_block(playback, playback->next_frame ? 0 : 1, 1);
    double time_s = NAN, moved_at_s = clock_now_s();
    SDL_PauseAudioDevice(playback->device, false);
    for (; has_more || queued_s(playback) > 0; g_usleep(FEED_PERIOD_US)) {
        while (has_more && queued_s(playback) < LEAD_S)
            has_more = queue_block(playback, 1, 1);
        double played_s = (double)playback->next_frame / playback->info.samplerate - queued_s(playback);
        if (!(fabs(played_s - time_s) < 1e-6))
            moved_at_s = clock_now_s();
        time_s = played_s;
        if (clock_now_s() - moved_at_s > STALL_S || SDL_GetAudioDeviceStatus(playback->device) == SDL_AUDIO_STOPPED)
            return error_set(err, "the sound device has stopped");
        if (!publish(playback, time_s, NULL) && has_more) {
            queue_block(playback, 1, 0);
            has_more = false;
        }
    }
    return true;
}

static bool play(struct playback *playback, const char *path, double from_s, struct error *err)
{
    if (!*path) {
        playback->info = (SF_INFO){.samplerate = 48000, .channels = 2};
        return open_device(playback, err);
    }
    playback->file = sound_file_open(path, &playback->info, err);
    if (!playback->file)
        return false;
    playback->next_frame = (sf_count_t)(from_s * playback->info.samplerate);
    if (playback->next_frame >= playback->info.frames)
        return true;
    if (playback->next_frame && sf_seek(playback->file, playback->next_frame, SEEK_SET) < 0)
        return error_set(err, "%s: %s", path, sf_strerror(playback->file));
    return open_device(playback, err) && feed(playback, err);
}

/* NULL when the narrator is ending. */
static char *take_order(struct playback *playback, double *from_s)
{
    struct narrator *narrator = playback->narrator;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&narrator->lock);
    while (!narrator->path && !narrator->is_ending)
        g_cond_wait(&narrator->has_order, &narrator->lock);
    playback->order = narrator->order;
    *from_s = narrator->from_s;
    return g_steal_pointer(&narrator->path);
}

static void *serve(void *narrator)
{
    for (;;) {
        struct playback playback = {.narrator = narrator};
        double from_s;
        g_autofree char *path = take_order(&playback, &from_s);
        if (!path)
            break;
        struct error err;
        publish(&playback, NAN, play(&playback, path, from_s, &err) ? NULL : &err);
        SDL_CloseAudioDevice(playback.device);
        if (playback.file)
            sf_close(playback.file);
    }
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_TLSCleanup();
    return NULL;
}

struct narrator *narrator_create(void)
{
    struct narrator *narrator = g_new0(struct narrator, 1);
    narrator->time_s = NAN;
    g_mutex_init(&narrator->lock);
    g_cond_init(&narrator->has_order);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    narrator->thread = g_thread_new("narrator", serve, narrator);
    return narrator;
}

static void give_order(struct narrator *narrator, const char *path, double from_s, bool is_ending)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&narrator->lock);
    narrator->order++;
    g_free(narrator->path);
    narrator->path = g_strdup(path);
    narrator->from_s = from_s;
    narrator->time_s = NAN;
    narrator->is_ending = is_ending;
    g_cond_signal(&narrator->has_order);
}

void narrator_destroy(struct narrator *narrator)
{
    if (!narrator)
        return;
    give_order(narrator, NULL, 0, true);
    g_thread_join(narrator->thread);
    g_mutex_clear(&narrator->lock);
    g_cond_clear(&narrator->has_order);
    g_free(narrator);
}

void narrator_play(struct narrator *narrator, const char *path, double from_s)
{
    give_order(narrator, path, from_s, false);
}

void narrator_stop(struct narrator *narrator)
{
    give_order(narrator, NULL, 0, false);
}

double narrator_time_s(struct narrator *narrator)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&narrator->lock);
    return narrator->time_s;
}

bool narrator_has_failed(struct narrator *narrator, struct error *err)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&narrator->lock);
    if (narrator->has_failed)
        *err = narrator->failure;
    return narrator->has_failed;
}

const char *narrator_try_device(struct error *err)
{
    struct playback playback = {0};
    if (!play(&playback, "", 0, err))
        return NULL;
    const char *driver = SDL_GetCurrentAudioDriver();
    SDL_CloseAudioDevice(playback.device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return driver;
}

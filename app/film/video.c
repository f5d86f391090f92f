#include "film/video.h"

#include "base/file.h"
#include "film/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct video {
    struct video_desc desc;
    char *unfinished_path;
    GPid encoder; /* 0 once it has been waited for */
    FILE *input;
    int messages; /* in memory, since the disk may be full */

    struct job *feeder;
    GAsyncQueue *offers; /* a token for each frame */
    int offered;
    atomic_bool is_stopping;
    bool is_fed;
    struct error unread; /* why a frame could not be read, if one could not */
};

bool video_is_named_by(const char *path)
{
    return ffmpeg_writes(path);
}

bool video_check(const struct video_desc *desc, struct error *err)
{
    g_autofree char *program = g_find_program_in_path("ffmpeg"), *folder = g_path_get_dirname(desc->path);
    if (!program)
        return error_set(err, "a video needs ffmpeg, which is not installed; numbered frames (-o FOLDER/) do not");
    if (desc->width % 2 || desc->height % 2)
        return error_set(err, "a video needs an even width and height, not %dx%d", desc->width, desc->height);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return error_set(err, "cannot write %s: there is no folder %s", desc->path, folder);
    return !g_file_test(desc->path, G_FILE_TEST_EXISTS) || g_file_test(desc->path, G_FILE_TEST_IS_REGULAR) ||
           error_set(err, "cannot write %s: it exists and is not a regular file", desc->path);
}

static bool feed_frame(struct video *video, int frame)
{
    g_autofree char *path = frames_path(video->desc.frames, frame), *bytes = NULL;
    g_autoptr(GError) failure = NULL;
    size_t size;
    if (!g_file_get_contents(path, &bytes, &size, &failure))
        return error_set(&video->unread, "%s", failure->message);
    return fwrite(bytes, size, 1, video->input) == 1 && fflush(video->input) == 0;
}

static void feed(void *context)
{
    struct video *video = context;
    bool ok = true;
    for (int frame = 0; ok && frame < video->desc.reel->frame_count; frame++) {
        g_async_queue_pop(video->offers);
        ok = !video->is_stopping && feed_frame(video, frame);
    }
    video->is_fed = fclose(video->input) == 0 && ok;
}

/* Or a killed run's ffmpeg would go on writing while the next run starts. */
static void end_with_parent(void *context G_GNUC_UNUSED)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

struct video *video_start(const struct video_desc *desc, struct error *err)
{
    struct video *video = g_new0(struct video, 1);
    video->desc = *desc;
    video->unfinished_path = g_build_filename(desc->frames->folder, "unfinished", NULL);
    video->offers = g_async_queue_new();
    video->messages = memfd_create("ffmpeg", MFD_CLOEXEC);
    g_auto(GStrv) command = ffmpeg_command(desc->reel, desc->path, video->unfinished_path, desc->is_deep);
    g_autoptr(GError) failure = NULL;
    int input;
    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)command, NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL,
                                          end_with_parent, NULL, -1, -1, video->messages, NULL, NULL, 0,
                                          &video->encoder, &input, NULL, NULL, &failure)) {
        error_set(err, "cannot start ffmpeg: %s", failure->message);
        video_destroy(video);
        return NULL;
    }
    video->input = fdopen(input, "wb");
    video->feeder = job_start(feed, video);
    return video;
}

/* Some versions of ffmpeg end with status 0 on a full disk, so any complaint counts as a failure. */
static bool wait_for_encoder(struct video *video, struct error *err)
{
    g_clear_pointer(&video->feeder, job_finish);
    int status = -1;
    waitpid(video->encoder, &status, 0);
    video->encoder = 0;
    char said[600] = "";
    bool is_silent = pread(video->messages, said, sizeof said - 1, 0) <= 0;
    if (video->is_fed && status == 0 && is_silent)
        return true;
    const char *reason = *video->unread.message ? video->unread.message
                         : !is_silent           ? g_strdelimit(g_strchomp(said), "\n", ' ')
                         : WIFSIGNALED(status)  ? g_strsignal(WTERMSIG(status))
                                                : "it stopped early";
    return error_set(err, "ffmpeg could not write %s: %s", video->desc.path, reason);
}

bool video_offer(struct video *video, int count, struct error *err)
{
    if (job_is_done(video->feeder) && !video->is_fed)
        return wait_for_encoder(video, err);
    for (; video->offered < count; video->offered++)
        g_async_queue_push(video->offers, video);
    return true;
}

bool video_finish(struct video *video, struct error *err)
{
    if (!wait_for_encoder(video, err))
        return false;
    /* The frames are deleted next, so the video must really be on the disk. */
    int file = open(video->unfinished_path, O_RDONLY | O_CLOEXEC);
    bool ok = (file >= 0 && fsync(file) == 0 && rename(video->unfinished_path, video->desc.path) == 0) ||
              error_set(err, "cannot write %s: %s", video->desc.path, g_strerror(errno));
    if (file >= 0)
        close(file);
    return ok;
}

void video_destroy(struct video *video)
{
    if (!video)
        return;
    if (video->encoder) {
        kill(video->encoder, SIGKILL);
        video->is_stopping = true;
        g_async_queue_push(video->offers, video);
        wait_for_encoder(video, &(struct error){0});
    }
    unlink(video->unfinished_path);
    close(video->messages);
    g_async_queue_unref(video->offers);
    g_free(video->unfinished_path);
    g_free(video);
}

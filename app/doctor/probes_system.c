#include "audio/narrator.h"
#include "base/socket.h"
#include "cluster/cluster.h"
#include "doctor/probes.h"
#include "fetch/needs.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { ANSWER_WITHIN_MS = 10000 };

static bool answers(int connection)
{
    g_autoptr(GString) line = g_string_new("status\n");
    return socket_send(connection, line) == SOCKET_READY &&
           poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, ANSWER_WITHIN_MS) > 0 &&
           socket_receive(connection, line) == SOCKET_READY;
}

static json_t *try_listening(const char *path, bool is_usual)
{
    struct error err;
    int listener = !is_usual || socket_make_private_folder(path, &err) ? socket_listen(path, &err) : -1;
    if (listener < 0)
        return finding_create(FINDING_FAULT, "Give both programs --socket with a short path in a folder of yours.",
                              "%s", err.message);
    unlink(path);
    close(listener);
    return finding_create(FINDING_OK, NULL, "%s is free for a renderer", path);
}

json_t *probe_socket(const struct examination *examination)
{
    g_autofree char *path = examination->socket_path ? g_strdup(examination->socket_path) : socket_default_path();
    int connection = socket_connect(path, &(struct error){0});
    if (connection < 0)
        return try_listening(path, !examination->socket_path);
    bool is_alive = answers(connection);
    close(connection);
    if (is_alive)
        return finding_create(FINDING_OK, NULL, "a renderer is running on %s", path);
    return finding_create(FINDING_FAULT, "End that process, or give the next renderer another --socket.",
                          "the renderer on %s does not answer", path);
}

json_t *probe_sound(const struct examination *examination G_GNUC_UNUSED)
{
    struct error err;
    const char *driver = narrator_try_device(&err);
    if (!driver)
        return finding_create(FINDING_NOTE,
                              "Shows will run without narration. Choose an output in the desktop's sound settings, and "
                              "run Vitrine as the user who is logged in.",
                              "%s", err.message);
    if (g_str_equal(driver, "dummy") || g_str_equal(driver, "disk"))
        return finding_create(FINDING_NOTE, "Unset SDL_AUDIODRIVER to hear narration.", "the %s driver plays nothing",
                              driver);
    return finding_create(FINDING_OK, NULL, "the default output opens, through %s", driver);
}

/* Without making it: the nearest folder that exists decides. */
static bool can_write_in(const char *folder)
{
    g_autofree char *nearest = g_canonicalize_filename(folder, NULL);
    while (access(nearest, F_OK) != 0 && errno == ENOENT) {
        g_autofree char *missing = nearest;
        nearest = g_path_get_dirname(missing);
    }
    return g_file_test(nearest, G_FILE_TEST_IS_DIR) && access(nearest, W_OK) == 0;
}

json_t *probe_folders(const struct examination *examination G_GNUC_UNUSED)
{
    const char *const folders[][3] = {
        {g_get_user_data_dir(), "XDG_DATA_HOME", "fetched cubes, snapshots and recorded cues"},
        {g_get_user_state_dir(), "XDG_STATE_HOME", "the state to resume after a crash"},
        {g_get_user_cache_dir(), "XDG_CACHE_HOME", "voxelised scenes"},
    };
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(folders[i][0], "vitrine", NULL);
        g_autofree char *advice = g_strdup_printf("Make it writable, or set %s to another folder.", folders[i][1]);
        if (!can_write_in(folder))
            return finding_create(FINDING_NOTE, advice, "%s cannot be kept in %s", folders[i][2], folder);
        g_string_append_printf(list, "%s%s", i ? ", " : "", folder);
    }
    return finding_create(FINDING_OK, NULL, "%s can be written", list->str);
}

json_t *probe_video(const struct examination *examination G_GNUC_UNUSED)
{
    g_autofree char *path = g_find_program_in_path("ffmpeg");
    return path ? finding_create(FINDING_OK, NULL, "%s", path)
                : finding_create(FINDING_NOTE, "Install ffmpeg to write videos. Numbered frames do not need it.",
                                 "there is no ffmpeg on the PATH");
}

json_t *probe_cluster(const struct examination *examination G_GNUC_UNUSED)
{
    struct error err;
    g_autofree char *module = cluster_module_path();
    return cluster_load_module(&err)
               ? finding_create(FINDING_OK, NULL, "%s loads", module)
               : finding_create(FINDING_NOTE, "One machine alone does not need it.", "%s", err.message);
}

json_t *probe_data(const struct examination *examination G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) datasets = needs_of_bundled();
    guint count = 0;
    for (guint i = 0; i < datasets->len; i++)
        count += dataset_check_fetched(datasets->pdata[i], &(struct error){0});
    return finding_create(count ? FINDING_OK : FINDING_NOTE,
                          count ? NULL : "'vitrine fetch' lists them, and 'vitrine fetch tour' adds some to the tour.",
                          "%u of %u public cubes have been fetched", count, datasets->len);
}

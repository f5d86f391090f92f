#include "control/exhibit/state_file.h"

#include "base/file.h"
#include "base/job.h"
#include "base/json_line.h"
#include "base/log.h"

#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATE_FORMAT = 1, LARGEST_BYTES = 1 << 20 };
/* A machine that was switched off at the wall last night should not wake up in last night's blackout. */
enum { OLDEST_S = 600 };

struct state_file {
    char *folder, *name, *path;
    char *text;
    struct job *job; /* the last write */
};

/* A kill in the middle of a write leaves its temporary file. */
static void remove_litter(const struct state_file *file)
{
    g_autoptr(GDir) folder = g_dir_open(file->folder, 0, NULL);
    g_autofree char *prefix = g_strconcat(file->name, ".", NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(file->folder, name, NULL);
        if (g_str_has_prefix(name, prefix))
            unlink(path);
    }
}

struct state_file *state_file_open(const char *socket_path)
{
    struct state_file *file = g_new0(struct state_file, 1);
    g_autofree char *real = realpath(socket_path, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, real ? real : socket_path, -1);
    file->folder = g_build_filename(g_get_user_state_dir(), "vitrine", NULL);
    file->name = g_strdup_printf("resume-%.16s.json", digest);
    file->path = g_build_filename(file->folder, file->name, NULL);
    remove_litter(file);
    return file;
}

void state_file_close(struct state_file *file, bool removes)
{
    job_finish(file->job);
    if (removes)
        unlink(file->path);
    g_free(file->folder);
    g_free(file->name);
    g_free(file->path);
    g_free(file->text);
    g_free(file);
}

json_t *state_file_read(const struct state_file *file)
{
    struct stat status;
    if (stat(file->path, &status) != 0 || time(NULL) - status.st_mtime > OLDEST_S)
        return NULL;
    bool is_plausible = S_ISREG(status.st_mode) && status.st_size <= LARGEST_BYTES;
    json_auto_t *whole = is_plausible ? json_load_file(file->path, 0, NULL) : NULL;
    if (json_integer_value(json_object_get(whole, "format")) == STATE_FORMAT)
        return json_incref(json_object_get(whole, "state"));
    log_line("starting afresh: %s is damaged, or is not in format %d", file->path, STATE_FORMAT);
    return NULL;
}

static bool write_text(void *context, struct error *err)
{
    struct state_file *file = context;
    g_mkdir_with_parents(file->folder, S_IRWXU);
    return file_replace(file->path, file->text, strlen(file->text), err);
}

void state_file_write(struct state_file *file, const json_t *state)
{
    job_finish(file->job);
    json_auto_t *whole = json_pack("{si sO}", "format", STATE_FORMAT, "state", state);
    g_free(file->text);
    file->text = json_line(whole);
    file->job = job_attempt(write_text, file);
}

bool state_file_is_busy(const struct state_file *file)
{
    return file->job && !job_is_done(file->job);
}

bool state_file_finish(struct state_file *file, struct error *err)
{
    return !file->job || job_has_worked(file->job, err);
}

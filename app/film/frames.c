#include "film/frames.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum { USUAL_DIGITS = 6 };

static bool is_folder(const char *output)
{
    g_autofree char *base = g_path_get_basename(output);
    return g_str_has_suffix(output, "/") || g_file_test(output, G_FILE_TEST_IS_DIR) || (*output && !strchr(base, '.'));
}

/* NULL, or from index 1: the prefix, the place for the number, and the suffix. */
static char **split_pattern(const char *output)
{
    g_autofree char *base = g_path_get_basename(output);
    char **parts = g_regex_split_simple("^(.*?)(%d|%0[1-9]d|#{2,9})(.*\\.(?i:png))$", base, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        g_clear_pointer(&parts, g_strfreev);
    return parts;
}

bool frames_are_named_by(const char *output)
{
    g_auto(GStrv) parts = split_pattern(output);
    return is_folder(output) || parts;
}

void frames_name(struct frames *frames, const char *output, const char *name)
{
    g_auto(GStrv) parts = is_folder(output) ? NULL : split_pattern(output);
    if (!parts) {
        *frames = (struct frames){g_strdup(output), g_strconcat(name, "_", NULL), g_strdup(".png"), USUAL_DIGITS, 0};
        return;
    }
    int digits = parts[2][0] == '#' ? (int)strlen(parts[2]) : parts[2][1] == '0' ? parts[2][2] - '0' : 1;
    *frames = (struct frames){g_path_get_dirname(output), g_strdup(parts[1]), g_strdup(parts[3]), digits, 0};
}

void frames_clear(struct frames *frames)
{
    if (frames->lock > 0)
        close(frames->lock);
    g_free(frames->folder);
    g_free(frames->prefix);
    g_free(frames->suffix);
}

static char *name_of(const struct frames *frames, int frame)
{
    return g_strdup_printf("%s%0*d%s", frames->prefix, frames->digits, frame + 1, frames->suffix);
}

char *frames_path(const struct frames *frames, int frame)
{
    g_autofree char *name = name_of(frames, frame);
    return g_build_filename(frames->folder, name, NULL);
}

/* The number of digits is no part of it, since names of different widths meet at high numbers. */
static char *ledger_path(const struct frames *frames)
{
    g_autofree char *name = g_strconcat(".", frames->prefix, frames->suffix, ".ledger", NULL);
    return g_build_filename(frames->folder, name, NULL);
}

/* The frame that a file's name starts with, or -1. */
static int frame_of(const struct frames *frames, const char *name, const char **rest)
{
    if (!g_str_has_prefix(name, frames->prefix))
        return -1;
    guint64 number = g_ascii_strtoull(name + strlen(frames->prefix), NULL, 10);
    if (number < 1 || number > REEL_MOST_FRAMES)
        return -1;
    g_autofree char *own = name_of(frames, (int)number - 1);
    if (!g_str_has_prefix(name, own))
        return -1;
    *rest = name + strlen(own);
    return (int)number - 1;
}

/* The frames in the folder, as ints. With `tidies`, deletes the temporary files of file_replace. */
static GArray *list_frames(const struct frames *frames, bool tidies)
{
    GArray *found = g_array_new(false, false, sizeof(int));
    g_autoptr(GDir) folder = g_dir_open(frames->folder, 0, NULL);
    for (const char *name, *rest; folder && (name = g_dir_read_name(folder));) {
        int frame = frame_of(frames, name, &rest);
        if (frame >= 0 && !*rest) {
            g_array_append_val(found, frame);
        } else if (frame >= 0 && tidies && g_regex_match_simple("^\\.[A-Z0-9]{6}$", rest, G_REGEX_RAW, 0)) {
            g_autofree char *path = g_build_filename(frames->folder, name, NULL);
            unlink(path);
        }
    }
    return found;
}

static bool delete_frames(const struct frames *frames, const GArray *found, struct error *err)
{
    for (guint i = 0; i < found->len; i++) {
        g_autofree char *path = frames_path(frames, g_array_index(found, int, i));
        if (unlink(path) != 0)
            return error_set(err, "cannot delete %s: %s", path, g_strerror(errno));
    }
    return true;
}

static bool spares_inputs(const struct frames *frames, const struct ledger *ledger, struct error *err)
{
    for (guint i = 0; i < ledger->files->len; i++) {
        g_autofree char *name = g_path_get_basename(ledger->files->pdata[i]),
                        *here = g_build_filename(frames->folder, name, NULL);
        const char *rest;
        if (frame_of(frames, name, &rest) >= 0 && file_same(here, ledger->files->pdata[i]))
            return file_refuse_input(here, err);
    }
    return true;
}

static bool take_lock(struct frames *frames, const char *path, struct error *err)
{
    if (g_mkdir_with_parents(frames->folder, 0777) != 0 ||
        (frames->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666)) < 0)
        return error_set(err, "cannot write in %s: %s", frames->folder, g_strerror(errno));
    /* Some cluster file systems have no locks, and must still serve. */
    return flock(frames->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(err, "another run is writing the same frames in %s", frames->folder);
}

/* In place, to keep the lock. No frame exists meanwhile, so half a ledger does no harm. */
static bool write_ledger(const struct frames *frames, const char *text, struct error *err)
{
    errno = ENOSPC;
    return (ftruncate(frames->lock, 0) == 0 && write(frames->lock, text, strlen(text)) == (ssize_t)strlen(text) &&
            fsync(frames->lock) == 0) ||
           error_set(err, "cannot write in %s: %s", frames->folder, g_strerror(errno));
}

/* NULL if there is none. */
static char *read_ledger(const struct frames *frames)
{
    g_autofree char *path = ledger_path(frames), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && *text ? g_steal_pointer(&text) : NULL;
}

bool frames_claim(struct frames *frames, const struct ledger *ledger, bool restarts, struct error *err)
{
    static const char ADVICE[] = "choose another name, or add --restart to delete them";
    g_autofree char *path = ledger_path(frames), *wanted = ledger_text(ledger);
    if (!spares_inputs(frames, ledger, err) || !take_lock(frames, path, err))
        return false;
    g_autoptr(GArray) found = list_frames(frames, false);
    if (restarts || !found->len)
        return delete_frames(frames, found, err) && write_ledger(frames, wanted, err);
    g_autofree char *kept = read_ledger(frames), *changed = kept ? ledger_difference(kept, wanted) : NULL;
    if (!kept)
        return error_set(err, "%s has frames of these names, with no record of how they were made; %s", frames->folder,
                         ADVICE);
    return !changed ||
           error_set(err, "%s has changed since the frames in %s were made; %s", changed, frames->folder, ADVICE);
}

bool frames_check_claim(const struct frames *frames, const struct ledger *ledger, struct error *err)
{
    g_autofree char *kept = read_ledger(frames), *own = ledger_text(ledger);
    if (!kept)
        return error_set(err, "%s must be on a file system that all the machines share", frames->folder);
    g_autofree char *different = ledger_difference(kept, own);
    return !different || error_set(err, "%s is not the same as on rank 0", different);
}

/* A power cut can leave a file that has its name but not its contents. */
static bool is_whole(const char *path)
{
    static const char END[] = "IEND\xae\x42\x60\x82";
    char tail[sizeof END - 1];
    FILE *file = fopen(path, "rbe");
    bool ok = file && fseek(file, -(long)sizeof tail, SEEK_END) == 0 && fread(tail, sizeof tail, 1, file) == 1;
    if (file)
        fclose(file);
    return ok && memcmp(tail, END, sizeof tail) == 0;
}

int frames_survey(const struct frames *frames, bool *is_done, int count)
{
    g_autoptr(GArray) found = list_frames(frames, true);
    int missing = count;
    for (guint i = 0; i < found->len; i++) {
        int frame = g_array_index(found, int, i);
        g_autofree char *path = frames_path(frames, frame);
        if (frame < count)
            missing -= is_done[frame] = is_whole(path);
    }
    return missing;
}

void frames_discard(struct frames *frames)
{
    g_autoptr(GArray) found = list_frames(frames, true);
    g_autofree char *path = ledger_path(frames);
    struct error ignored;
    if (!delete_frames(frames, found, &ignored))
        return;
    /* On NFS, a file that is still open would keep the folder from being empty. */
    close(frames->lock);
    frames->lock = 0;
    unlink(path);
    rmdir(frames->folder);
}

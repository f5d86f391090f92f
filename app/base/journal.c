#include "base/journal.h"

#include "base/file.h"
#include "base/json_line.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/file.h>
#include <unistd.h>

struct journal {
    char *path;
    int descriptor;
    off_t size;         /* up to the end of the last whole entry */
    bool needs_newline; /* an editor has left the last line without one */
};

static bool check_first(const struct journal_desc *desc, const json_t *first, struct error *err)
{
    if (g_strcmp0(json_string_value(json_object_get(first, "vitrine")), desc->kind) != 0)
        return error_set(err, "not a %s file of Vitrine's, so it is left alone; give another name", desc->kind);
    json_int_t format = json_integer_value(json_object_get(first, "format"));
    if (format < 1)
        return error_set(err, "it does not state its format");
    if (format > desc->format)
        return error_set(err, "it has format %lld, and this version reads up to %d; use a newer Vitrine", format,
                         desc->format);
    return !desc->check || desc->check(desc->context, first, err);
}

static bool is_blank(const char *text, size_t length)
{
    return strspn(text, " \t\r\n") >= length;
}

/* `text` ends with a zero. Sets *kept to the length without a torn last line. */
static bool replay_text(const struct journal_desc *desc, const char *text, size_t size, size_t *kept, struct error *err)
{
    *kept = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    for (int line = 1; *kept < size; line++) {
        const char *start = text + *kept, *newline = memchr(start, '\n', size - *kept);
        size_t length = newline ? (size_t)(newline + 1 - start) : size - *kept;
        json_auto_t *entry = json_loadb(start, length, 0, NULL);
        bool ok = true;
        if (line == 1)
            ok = check_first(desc, entry, err);
        else if (json_is_object(entry))
            ok = !desc->replay || desc->replay(desc->context, entry, err);
        else if (!newline || (*kept + length == size && memchr(start, 0, length)))
            return true; /* a power cut can leave zeroes in place of the first part */
        else if (!is_blank(start, length))
            ok = error_set(err, "this line is damaged; mend it or delete it");
        if (!ok)
            return error_prefix(err, "%s:%d", desc->path, line);
        *kept += length;
    }
    return true;
}

static bool replay_file(const struct journal_desc *desc, struct journal *journal, struct error *err)
{
    size_t size, kept;
    g_autofree char *text = file_read(desc->path, JOURNAL_MAX_MB, &size, err);
    if (!text || !replay_text(desc, text, size, &kept, err))
        return false;
    journal->size = (off_t)kept;
    journal->needs_newline = kept > 0 && text[kept - 1] != '\n';
    return true;
}

bool journal_read(const struct journal_desc *desc, struct error *err)
{
    return replay_file(desc, &(struct journal){0}, err);
}

static bool refuse_writing(const struct journal *journal, struct error *err)
{
    return error_set(err, "cannot write %s: %s", journal->path, g_strerror(errno));
}

static bool write_all(const struct journal *journal, const GString *text)
{
    for (size_t done = 0; done < text->len;) {
        ssize_t count = pwrite(journal->descriptor, text->str + done, text->len - done, journal->size + (off_t)done);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static void append_line(GString *text, const json_t *entry)
{
    g_autofree char *line = json_line(entry);
    g_string_append_c(g_string_append(text, line), '\n');
}

static bool still_has_its_name(const struct journal *journal)
{
    g_autofree char *opened = g_strdup_printf("/dev/fd/%d", journal->descriptor);
    return file_same(opened, journal->path);
}

bool journal_append(struct journal *journal, const json_t *entries, struct error *err)
{
    g_autoptr(GString) text = g_string_new(journal->needs_newline ? "\n" : "");
    if (json_is_object(entries))
        append_line(text, entries);
    for (size_t i = 0; i < json_array_size(entries); i++)
        append_line(text, json_array_get(entries, i));
    if (!still_has_its_name(journal))
        return error_set(err, "cannot write %s: it has been moved, replaced or deleted; open it again", journal->path);
    if ((size_t)journal->size + text->len > (size_t)JOURNAL_MAX_MB << 20)
        return error_set(err, "cannot write %s: it has reached the limit of %d MB", journal->path, JOURNAL_MAX_MB);
    if (ftruncate(journal->descriptor, journal->size) != 0 || !write_all(journal, text) ||
        fdatasync(journal->descriptor) != 0) {
        refuse_writing(journal, err);
        if (ftruncate(journal->descriptor, journal->size) != 0)
            error_prefix(err, "the entry may be there in part");
        return false;
    }
    journal->size += (off_t)text->len;
    journal->needs_newline = false;
    return true;
}

/* A new file's name is on disk only once its folder is. */
static bool start_file(struct journal *journal, const struct journal_desc *desc, const char *folder, struct error *err)
{
    json_auto_t *first = json_pack("{s:s, s:i}", "vitrine", desc->kind, "format", desc->format);
    json_object_update(first, desc->facts);
    if (!journal_append(journal, first, err))
        return false;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}

static bool take_file(struct journal *journal, const struct journal_desc *desc, struct error *err)
{
    g_autofree char *folder = g_path_get_dirname(desc->path);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        journal->descriptor = open(desc->path, O_RDWR | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0666);
    if (journal->descriptor < 0)
        return refuse_writing(journal, err);
    if (flock(journal->descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK
                   ? error_set(err, "%s is in use by another Vitrine; end that one, or give another file", desc->path)
                   : error_set(err, "cannot lock %s: %s; give a file on another disk", desc->path, g_strerror(errno));
    return replay_file(desc, journal, err) && (journal->size > 0 || start_file(journal, desc, folder, err));
}

struct journal *journal_open(const struct journal_desc *desc, struct error *err)
{
    struct journal *journal = g_new0(struct journal, 1);
    *journal = (struct journal){.path = g_strdup(desc->path), .descriptor = -1};
    if (!take_file(journal, desc, err))
        g_clear_pointer(&journal, journal_close);
    return journal;
}

void journal_close(struct journal *journal)
{
    if (!journal)
        return;
    if (journal->descriptor >= 0)
        close(journal->descriptor);
    g_free(journal->path);
    g_free(journal);
}

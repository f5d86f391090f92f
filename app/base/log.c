#include "base/log.h"

#include "base/clock.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BURST_LINES = 200, FULL_FILE_BYTES = 1 << 20 };
static const double LINE_PERIOD_S = 5;

/* There is one standard error, so there is one of these. */
static struct {
    GMutex lock;
    bool is_bounded;
    char *path;
    double credit_lines, credited_s;
    unsigned long left_out;
} limits;

static bool redirect(const char *path, struct error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK | O_CLOEXEC, 0666);
    if (fd < 0)
        return error_set(err, "cannot write the log %s: %s", path, g_strerror(errno));
    dup2(fd, STDERR_FILENO);
    close(fd);
    return true;
}

bool log_bound(const char *path, struct error *err)
{
    limits.is_bounded = true;
    limits.credit_lines = BURST_LINES;
    limits.credited_s = clock_now_s();
    limits.path = g_strdup(path);
    return !path || redirect(path, err);
}

void log_finish(void)
{
    limits.credit_lines = BURST_LINES;
    log_tend();
}

static void rotate_if_full(void)
{
    struct stat file;
    if (!limits.path || fstat(STDERR_FILENO, &file) != 0 || !S_ISREG(file.st_mode) || file.st_size < FULL_FILE_BYTES)
        return;
    g_autofree char *older = g_strconcat(limits.path, ".1", NULL);
    struct error err;
    /* In a folder that cannot be changed, the file starts again instead. */
    bool has_moved = rename(limits.path, older) == 0 || errno == ENOENT;
    if (!(has_moved && redirect(limits.path, &err)) && ftruncate(STDERR_FILENO, 0) != 0)
        limits.credit_lines = 0;
}

static bool take_credit(void)
{
    double now_s = clock_now_s();
    limits.credit_lines = MIN(BURST_LINES, limits.credit_lines + (now_s - limits.credited_s) / LINE_PERIOD_S);
    limits.credited_s = now_s;
    /* A full pipe or a stopped terminal would hold up the frame loop. */
    if (limits.credit_lines < 1 || poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) <= 0)
        return false;
    limits.credit_lines--;
    if (limits.left_out)
        fprintf(stderr, "%s: %lu messages were left out of this log\n", program_invocation_short_name, limits.left_out);
    limits.left_out = 0;
    return true;
}

void log_tend(void)
{
    g_mutex_lock(&limits.lock);
    rotate_if_full();
    if (limits.left_out)
        take_credit();
    g_mutex_unlock(&limits.lock);
}

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(line);
    g_mutex_lock(&limits.lock);
    if (!limits.is_bounded || take_credit())
        fprintf(stderr, "%s: %s\n", program_invocation_short_name, printable);
    else
        limits.left_out++;
    g_mutex_unlock(&limits.lock);
}

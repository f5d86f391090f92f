#include "cube/fits/guard.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* The other process is known by its name, has the socket as its standard input, and the file after standard error. */
static const char PROCESS_NAME[] = "vitrine-fits-reader";
enum { FILE_DESCRIPTOR = 3, LONGEST_TASK_CPU_S = 300 };

struct fits_guard {
    GPid process;
    int socket, hdu;
};

/* Each is followed by that many bytes. */
struct question {
    uintptr_t task; /* counted from fits_guard_run, since each process is loaded at its own address */
    size_t hdu, bytes;
};
struct answer {
    size_t is_result, bytes; /* of the result, or else of a struct error */
};

static bool send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, (char *)bytes + done, size - done, MSG_WAITALL);
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool answer_question(fitsfile *fits, int status, const struct question *question)
{
    g_autofree void *request = g_malloc(question->bytes);
    if (!receive_all(STDIN_FILENO, request, question->bytes))
        return false;
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = LONGEST_TASK_CPU_S}, NULL);
    fits_task *task = (fits_task *)((uintptr_t)fits_guard_run + question->task); // NOLINT(performance-no-int-to-ptr)
    struct error err = {0};
    fits_movabs_hdu(fits, (int)question->hdu + 1, NULL, &status);
    g_autoptr(GBytes) result = fits_status_check(status, "read its table", &err) ? task(fits, request, &err) : NULL;
    struct answer answer = {result != NULL, sizeof err};
    const void *body = result ? g_bytes_get_data(result, &answer.bytes) : &err;
    return send_all(STDIN_FILENO, &answer, sizeof answer) && send_all(STDIN_FILENO, body, answer.bytes);
}

/* It comes before main, so that every program that links this file can be its own reader. */
__attribute__((constructor)) static void serve_if_reader(void)
{
    if (strcmp(program_invocation_name, PROCESS_NAME) != 0)
        return;
    closefrom(FILE_DESCRIPTOR + 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    /* It ends with its socket, and not by a signal meant for a renderer that may outlive it. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    /* cfitsio interprets the names of files, so it is never given a user's. */
    fitsfile *fits = NULL;
    int status = 0;
    fits_open_diskfile(&fits, header_key("/dev/fd/%d", FILE_DESCRIPTOR).text, READONLY, &status);
    struct question question;
    while (receive_all(STDIN_FILENO, &question, sizeof question) && answer_question(fits, status, &question))
        continue;
    _exit(0);
}

struct fits_guard *fits_guard_open(const struct fits_file *file, int hdu, struct error *err)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        error_set(err, "cannot start a process to read it: %s", g_strerror(errno));
        return NULL;
    }
    /* With these flags GLib does not fork, which would hold up the frame loop while the memory map is copied. */
    GSpawnFlags flags = G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    struct fits_guard guard = {.socket = ends[0], .hdu = hdu};
    g_autoptr(GError) failure = NULL;
    bool ok = g_spawn_async_with_pipes_and_fds(NULL, (const char *[]){"/proc/self/exe", PROCESS_NAME, NULL}, NULL,
                                               flags, NULL, NULL, ends[1], -1, -1, &file->descriptor,
                                               &(int){FILE_DESCRIPTOR}, 1, &guard.process, NULL, NULL, NULL, &failure);
    close(ends[1]);
    if (ok)
        return g_memdup2(&guard, sizeof guard);
    close(ends[0]);
    error_set(err, "cannot start a process to read it: %s", failure->message);
    return NULL;
}

void fits_guard_close(void *guard)
{
    struct fits_guard *self = guard;
    if (!self)
        return;
    close(self->socket);
    kill(self->process, SIGKILL);
    waitpid(self->process, NULL, 0);
    g_free(self);
}

GBytes *fits_guard_run(struct fits_guard *guard, fits_task *task, const void *request, size_t request_bytes,
                       struct error *err)
{
    struct question question = {(uintptr_t)task - (uintptr_t)fits_guard_run, (size_t)guard->hdu, request_bytes};
    struct answer answer;
    bool is_alive = send_all(guard->socket, &question, sizeof question) &&
                    send_all(guard->socket, request, request_bytes) &&
                    receive_all(guard->socket, &answer, sizeof answer);
    if (is_alive && answer.is_result) {
        g_autofree void *result = g_try_malloc(MAX(answer.bytes, 1));
        if (!result)
            error_set(err, "not enough memory to read HDU %d", guard->hdu);
        else if ((is_alive = receive_all(guard->socket, result, answer.bytes)))
            return g_bytes_new_take(g_steal_pointer(&result), answer.bytes);
    } else if (is_alive) {
        is_alive = receive_all(guard->socket, err, sizeof *err);
        err->message[sizeof err->message - 1] = 0;
    }
    if (!is_alive)
        error_set(err, "the file is damaged: the process that was decoding HDU %d crashed", guard->hdu);
    return NULL;
}

GBytes *fits_guard_run_once(const struct fits_file *file, int hdu, fits_task *task, const void *request,
                            size_t request_bytes, struct error *err)
{
    struct fits_guard *guard = fits_guard_open(file, hdu, err);
    GBytes *result = guard ? fits_guard_run(guard, task, request, request_bytes, err) : NULL;
    fits_guard_close(guard);
    return result;
}

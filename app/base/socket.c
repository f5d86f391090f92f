#include "base/socket.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static bool is_own_folder(const struct stat *status)
{
    return S_ISDIR(status->st_mode) && status->st_uid == geteuid();
}

char *socket_default_path(void)
{
    /* After `su`, the variable can still name the other user's directory. */
    const char *runtime = g_getenv("XDG_RUNTIME_DIR");
    struct stat status;
    if (runtime && g_path_is_absolute(runtime) && stat(runtime, &status) == 0 && is_own_folder(&status))
        return g_build_filename(runtime, "vitrine", "socket", NULL);
    return g_strdup_printf("%s/vitrine-%u/socket", g_get_tmp_dir(), geteuid());
}

bool socket_make_private_folder(const char *path, struct error *err)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;
    if ((mkdir(folder, S_IRWXU) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return error_set(err, "cannot make the socket's folder %s: %s", folder, g_strerror(errno));
    if (!is_own_folder(&status))
        return error_set(err, "%s is not a folder of this user's, so the socket cannot go there; use --socket", folder);
    if ((status.st_mode & ACCESSPERMS) != S_IRWXU && chmod(folder, S_IRWXU) != 0)
        return error_set(err, "cannot make %s private: %s", folder, g_strerror(errno));
    return true;
}

/* An unconnected socket, and the address of `path`. */
static int open_socket(const char *path, struct sockaddr_un *address, struct error *err)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t length = g_strlcpy(address->sun_path, path, sizeof address->sun_path);
    if (length == 0) {
        error_set(err, "the socket's path is empty");
        return -1;
    }
    if (length >= sizeof address->sun_path) {
        error_set(err, "the socket's path is too long (%zu bytes; the limit is %zu): %s", length,
                  sizeof address->sun_path - 1, path);
        return -1;
    }
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0)
        error_set(err, "cannot make a socket: %s", g_strerror(errno));
    return fd;
}

/* 0, or why not as an errno. */
static int connect_to(int fd, const struct sockaddr_un *address)
{
    return connect(fd, (const struct sockaddr *)address, sizeof *address) == 0 ? 0 : errno;
}

static bool remove_stale_socket(const char *path, struct error *err)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return error_set(err, "cannot listen on %s: it exists and is not a socket", path);
    struct sockaddr_un address;
    int probe = open_socket(path, &address, err);
    if (probe < 0)
        return false;
    int failure = connect_to(probe, &address);
    close(probe);
    if (failure == 0 || failure == EAGAIN)
        return error_set(err, "a renderer is already running on %s; quit it, or give this one another --socket", path);
    if (failure == ECONNREFUSED)
        failure = unlink(path) == 0 ? 0 : errno;
    return failure == 0 || failure == ENOENT || error_set(err, "cannot listen on %s: %s", path, g_strerror(failure));
}

static bool start_listening(int fd, const struct sockaddr_un *address, struct error *err)
{
    /* Nobody can connect before listen(), so the mode is in place in time. */
    if (bind(fd, (const struct sockaddr *)address, sizeof *address) != 0 ||
        chmod(address->sun_path, S_IRUSR | S_IWUSR) != 0 || listen(fd, SOMAXCONN) != 0)
        return error_set(err, "cannot listen on %s: %s", address->sun_path, g_strerror(errno));
    return true;
}

int socket_listen(const char *path, struct error *err)
{
    struct sockaddr_un address;
    int fd = open_socket(path, &address, err);
    if (fd < 0 || (remove_stale_socket(path, err) && start_listening(fd, &address, err)))
        return fd;
    close(fd);
    return -1;
}

static bool reach_renderer(int fd, const struct sockaddr_un *address, struct error *err)
{
    const char *path = address->sun_path;
    int failure = connect_to(fd, address);
    if (failure == ENOENT || failure == ECONNREFUSED)
        return error_set(err, "no renderer is running on %s", path);
    if (failure)
        return error_set(err, "cannot connect to %s: %s", path, g_strerror(failure));
    return socket_peer_is_this_user(fd) || error_set(err, "the renderer on %s belongs to another user", path);
}

int socket_connect(const char *path, struct error *err)
{
    struct sockaddr_un address;
    int fd = open_socket(path, &address, err);
    if (fd < 0 || reach_renderer(fd, &address, err))
        return fd;
    close(fd);
    return -1;
}

bool socket_peer_is_this_user(int fd)
{
    struct ucred peer;
    socklen_t size = sizeof peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

static enum socket_state state_after_failure(void)
{
    return errno == EAGAIN || errno == EINTR ? SOCKET_BUSY : SOCKET_ENDED;
}

enum socket_state socket_receive(int fd, GString *input)
{
    char bytes[32768];
    ssize_t count = recv(fd, bytes, sizeof bytes, 0);
    if (count <= 0)
        return count == 0 ? SOCKET_ENDED : state_after_failure();
    g_string_append_len(input, bytes, count);
    return SOCKET_READY;
}

enum socket_state socket_send(int fd, GString *output)
{
    ssize_t count = output->len ? send(fd, output->str, output->len, MSG_NOSIGNAL) : 0;
    if (count < 0)
        return state_after_failure();
    g_string_erase(output, 0, count);
    return output->len ? SOCKET_BUSY : SOCKET_READY;
}

#include "doctor/finding.h"

#include "base/text.h"

#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_S = 20 };

json_t *finding_create(enum finding_level level, const char *advice, const char *format, ...)
{
    static const char *const levels[] = {"ok", "note", "fault"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return json_pack("{ss so so?}", "level", levels[level], "finding", text_json(text), "advice",
                     advice ? text_json(advice) : NULL);
}

/* Libraries print pages of their own about what is missing, and the finding says it in one line. */
static _Noreturn void look_and_leave(probe *look, const struct examination *examination, int result)
{
    int nothing = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nothing, STDOUT_FILENO);
    if (!g_getenv("XR_LOADER_DEBUG"))
        dup2(nothing, STDERR_FILENO);
    alarm(PATIENCE_S);
    _exit(json_dumpfd(look(examination), result, 0) != 0);
}

json_t *finding_from_child(probe *look, const struct examination *examination, const char **cause)
{
    int result = memfd_create("finding", MFD_CLOEXEC), status = 0;
    pid_t child = fork();
    if (child == 0)
        look_and_leave(look, examination, result);
    if (child > 0)
        waitpid(child, &status, 0);
    *cause = WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? "did not answer in time" : "crashed";
    lseek(result, 0, SEEK_SET);
    json_t *finding = json_loadfd(result, 0, NULL);
    close(result);
    return finding;
}

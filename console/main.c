#include "base/log.h"
#include "base/socket.h"
#include "console/console.h"
#include "console/oneshot.h"

#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

static const char usage[] =
    "Usage: vitrine-console [--socket PATH]              steer the renderer from this terminal\n"
    "       vitrine-console [--socket PATH] COMMAND...   send one command and print its value\n"
    "\n"
    "  --socket PATH   the renderer's socket, if it was given one\n"
    "  --help          show this\n"
    "  --version       show the version\n"
    "\n"
    "Options end at the first word of the command. For example:\n"
    "  vitrine-console open cube.fits\n"
    "  vitrine-console set camera.azimuth -30 over 2\n"
    "  vitrine-console get threshold.min\n"
    "  vitrine-console screenshot view.png\n"
    "  vitrine-console describe          (every command and setting)\n"
    "\n"
    "Exit status: 0 done, 1 the command failed or no renderer is running, 2 bad usage.\n";

static int run(const char *socket_option, char **command)
{
    if (!command[0] && !(isatty(STDIN_FILENO) && isatty(STDOUT_FILENO))) {
        log_line("the console needs a terminal; from a script, give it a command (see --help)");
        return EXIT_USAGE;
    }
    g_autofree char *socket_path = socket_option ? g_strdup(socket_option) : socket_default_path();
    struct error err;
    if (command[0] ? oneshot_run(socket_path, command, &err) : console_run(socket_path, &err))
        return EXIT_SUCCESS;
    log_line("%s", err.message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"socket", required_argument, NULL, 's'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'v'},
        {0},
    };
    /* Characters only: numbers keep their decimal point. */
    setlocale(LC_CTYPE, "");
    const char *socket_option = NULL;
    for (int option; (option = getopt_long(argc, argv, "+h", options, NULL)) != -1;) {
        switch (option) {
        case 's':
            socket_option = optarg;
            break;
        case 'h':
            fputs(usage, stdout);
            return EXIT_SUCCESS;
        case 'v':
            puts("vitrine-console " VITRINE_VERSION);
            return EXIT_SUCCESS;
        default:
            log_line("see --help");
            return EXIT_USAGE;
        }
    }
    return run(socket_option, argv + optind);
}

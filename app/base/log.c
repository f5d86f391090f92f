#include "base/log.h"

#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = text_printable(line);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, printable);
}

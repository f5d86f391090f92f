#include "base/bar.h"

#include <stdio.h>

enum { CELLS = 20 };

void bar_show(double fraction, const char *text)
{
    char cells[CELLS + 1] = "";
    for (int i = 0; i < CELLS; i++)
        cells[i] = i + 1 <= fraction * CELLS ? '#' : '.';
    fprintf(stderr, "\r[%s] %s\033[K", cells, text);
}

void bar_clear(void)
{
    fputs("\r\033[K", stderr);
}

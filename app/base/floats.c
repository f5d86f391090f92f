#include "base/floats.h"

#include <stdlib.h>

static int compare(const void *a, const void *b)
{
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

void floats_sort(float *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
}

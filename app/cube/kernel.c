#include "cube/kernel.h"

int kernel_weights(int taps, double weights[KERNEL_MAX_REACH + 1])
{
    /* The middle of row taps + 3 of Pascal's triangle, without its two outermost terms on each side. */
    int reach = taps / 2;
    int half_row = reach + 2;
    double total = weights[0] = 1;
    for (int i = 1; i <= reach; i++) {
        weights[i] = weights[i - 1] * (half_row - i + 1) / (half_row + i);
        total += 2 * weights[i];
    }
    for (int i = 0; i <= reach; i++)
        weights[i] /= total;
    return reach;
}

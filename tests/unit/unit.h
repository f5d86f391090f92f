#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* cmocka's own float comparison lets NaN pass. */
#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double got_ = (actual), wanted_ = (expected);                                                                  \
        if (!(fabs(got_ - wanted_) <= (tolerance)))                                                                    \
            fail_msg("%s is %.17g, not %.17g", #actual, got_, wanted_);                                                \
    } while (0)

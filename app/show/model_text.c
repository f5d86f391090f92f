#include "show/model_text.h"

#include "base/text.h"

#include <glib.h>

bool model_parse_seed(const char *text, uint64_t *seed, struct error *err)
{
    int number;
    if (!sizes_parse(text, 1, INT32_MAX, &number))
        return error_set(err, "a seed is a whole number from 1 to %d, not '%s'", INT32_MAX, text);
    *seed = (uint64_t)number;
    return true;
}

bool model_parse_shape(const char *text, int shape[3], struct error *err)
{
    return sizes_parse(text, 3, INT32_MAX, shape) ||
           error_set(err, "a shape is three whole numbers, such as 320x320x128, not '%s'", text);
}

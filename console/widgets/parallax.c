#include "console/widgets/parallax.h"

#include <math.h>

/* The usual limits of comfort: by angle, and where the screen's size is unknown, by its width. */
static const double COMFORTABLE_DEG = 1.005, COMFORTABLE_PERCENT = 3;

char *parallax_text(const struct model *model, enum style *style)
{
    const json_t *parallax = json_object_get(model->status, "parallax");
    if (!json_is_object(parallax))
        return NULL;
    const json_t *near = json_object_get(parallax, "nearest"), *far = json_object_get(parallax, "farthest");
    bool is_real = json_is_number(json_object_get(parallax, "eyes_mm"));
    const char *unit = is_real ? "degrees" : "percent";
    double nearest = value_number(near, unit), farthest = value_number(far, unit);
    *style = fmax(-nearest, farthest) > (is_real ? COMFORTABLE_DEG : COMFORTABLE_PERCENT) ? STYLE_WARNING : STYLE_PLAIN;
    if (!is_real)
        return g_strdup_printf("nearest %+.1f%% · farthest %+.1f%% of the width", nearest, farthest);
    return g_strdup_printf("nearest %+.0f mm (%.1f°) · farthest %+.0f mm (%.1f°) · eyes %.0f mm",
                           value_number(near, "mm"), fabs(nearest), value_number(far, "mm"), fabs(farthest),
                           value_number(parallax, "eyes_mm"));
}

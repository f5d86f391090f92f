#include "model/random.h"
#include "model/scenery/plan_parts.h"
#include "model/scenery/scatter.h"
#include "model/scenery/stars.h"

static void read_catalogue(struct plan *plan, struct library *library, struct form *form)
{
    g_autofree char *path = library_path(library, form, "file");
    vec3 origin = form_point(form, "origin", vec3_of(0, 0, 0));
    struct star_list_desc desc = {path, form_length_m(form, "unit", 0), plan->rest.unit_m,
                                  form_entry(form, "origin") ? origin.at : NULL};
    struct transform placement = form_placement(form);
    guint first = plan->stars->len;
    struct error err;
    if (path && library->desc->read_cube && !star_list_read(&desc, plan->stars, &err))
        config_fault(library->file, form_entry(form, "file"), "%s", err.message);
    for (guint i = first; i < plan->stars->len; i++) {
        vec3 *position = &g_array_index(plan->stars, struct scenery_star, i).position;
        *position = transform_point(&placement, *position);
    }
}

static bool has_room(const struct plan *plan, const struct form *form, int count)
{
    return plan->stars->len + (guint)count <= SCENERY_MAX_STARS ||
           config_fault(form->file, form->group, "a scene can have at most %d stars", SCENERY_MAX_STARS);
}

/* Each magnitude fainter holds 1.6 times as many stars, and on the whole the fainter are the cooler. */
static void generate_cluster(struct plan *plan, struct library *library, struct form *form)
{
    static const double STEEPNESS = 0.47;
    int count = form_whole(form, "count", REQUIRED, 1, SCENERY_MAX_STARS);
    uint64_t seed = (uint64_t)form_whole(form, "seed", 0, 0, 999999999);
    double magnitudes[2] = {0, 8}, kelvins[2] = {12000, 3000};
    form_numbers(form, "magnitude", 2, magnitudes, -STAR_MOST_MAGNITUDE, STAR_MOST_MAGNITUDE);
    form_numbers(form, "temperature", 2, kelvins, STAR_COOLEST_K, STAR_HOTTEST_K);
    count = has_room(plan, form, count) ? count : 0;
    g_autofree vec3 *places =
        scatter_points(library, form, form_point(form, "position", vec3_of(0, 0, 0)), count, seed);
    double span = STEEPNESS * (magnitudes[1] - magnitudes[0]);
    for (int i = 0; i < count; i++) {
        uint64_t own = random_bits(seed + 1, (uint64_t)i);
        double rank = random_uniform(own, 0), faintness = span != 0 ? log1p(rank * expm1(span)) / span : rank;
        double coolness = 0.6 * faintness + 0.4 * random_uniform(own, 1);
        struct scenery_star star = {places[i], magnitudes[0] + faintness * (magnitudes[1] - magnitudes[0]),
                                    star_color_of_temperature(kelvins[0] * pow(kelvins[1] / kelvins[0], coolness))};
        g_array_append_val(plan->stars, star);
    }
}

static void read_single(struct plan *plan, struct library *library, struct form *form)
{
    form_require(form, "position");
    form_text(form, "name");
    struct scenery_star star = {.position = form_point(form, "position", vec3_of(0, 0, 0))};
    star.magnitude = form_number(form, "magnitude", REQUIRED, -STAR_MOST_MAGNITUDE, STAR_MOST_MAGNITUDE);
    star.color = star_color_of_temperature(form_number(form, "temperature", 6500, STAR_COOLEST_K, STAR_HOTTEST_K));
    star.color = star_color_normalise(plan_read_color(library, form, "color", star.color));
    if (has_room(plan, form, 1))
        g_array_append_val(plan->stars, star);
}

void plan_read_stars(struct plan *plan, struct library *library, const config_setting_t *group)
{
    struct form form = form_open(library->file, group, "a star, a cluster or a catalogue");
    if (form_entry(&form, "file"))
        read_catalogue(plan, library, &form);
    else if (form_entry(&form, "count"))
        generate_cluster(plan, library, &form);
    else
        read_single(plan, library, &form);
    form_close(&form);
}

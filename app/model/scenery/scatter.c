#include "model/scenery/scatter.h"

#include "model/random.h"
#include "model/scenery/machine.h"

enum { TRIES_A_ROUND = 4 * BATCH, TRIES_A_POINT = 200 };

static vec3 draw_point(uint64_t seed, vec3 centre, vec3 spread)
{
    for (uint64_t axis = 0; axis < 3; axis++) {
        double radius = sqrt(-2 * log(1 - random_uniform(seed, 2 * axis)));
        centre.at[axis] += spread.at[axis] * radius * cos(2 * M_PI * random_uniform(seed, 2 * axis + 1));
    }
    return centre;
}

vec3 *scatter_points(struct library *library, struct form *form, vec3 centre, int count, uint64_t seed)
{
    vec3 spread = form_vector(form, "spread", REQUIRED, 0, FORM_LARGEST), *points = g_new0(vec3, (size_t)count);
    struct graph graph = graph_open(library, 0);
    struct node node = {&graph, *form, place_root(0)};
    slot chance = node_number(&node, "where", 1);
    *form = node.form;
    struct program *program = graph_close(&graph, form->group);
    vec3 *tries = g_new(vec3, TRIES_A_ROUND);
    int found = library->desc->read_cube && !library->file->faults->len ? 0 : count;
    /* It goes on only while enough of the tries succeed, so a hopeless search ends quickly. */
    for (uint64_t first = 0; found < count && first <= (uint64_t)(found + 100) * TRIES_A_POINT;
         first += TRIES_A_ROUND) {
        for (uint64_t i = 0; i < TRIES_A_ROUND; i++)
            tries[i] = draw_point(random_bits(seed, first + i), centre, spread);
        g_autofree float *chances = program_evaluate(program, chance, tries, TRIES_A_ROUND);
        for (uint64_t i = 0; i < TRIES_A_ROUND && found < count; i++)
            if (random_uniform(random_bits(seed, first + i), 6) < chances[i])
                points[found++] = tries[i];
    }
    g_free(tries);
    if (found < count)
        config_fault(library->file, form_entry(form, "where"), "where keeps fewer than 1 in %d of the places tried",
                     TRIES_A_POINT);
    program_destroy(program);
    return points;
}

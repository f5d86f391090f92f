/* Labels under random edits, beside a plain array that gets the same. */
#include "cube/mask/spans.h"
#include "unit.h"

enum { WIDTH = 23, HEIGHT = 9, DEPTH = 7, VOXELS = WIDTH * HEIGHT * DEPTH, SOURCES = 6, EDITS = 400 };
static const int SHAPE[3] = {WIDTH, HEIGHT, DEPTH};

static int64_t id_of(int number)
{
    return number * (INT64_C(1) << 40);
}

static void check_source(const struct labels *labels, const int64_t *plain, int64_t id)
{
    int low[3] = {INT_MAX, INT_MAX, INT_MAX}, high[3] = {0}, voxels = 0;
    for (int i = 0; i < VOXELS; i++) {
        const int at[3] = {i % WIDTH, i / WIDTH % HEIGHT, i / WIDTH / HEIGHT};
        assert_int_equal(labels_at(labels, at), plain[i]);
        voxels += plain[i] == id;
        for (int axis = 0; axis < 3 && plain[i] == id; axis++) {
            low[axis] = MIN(low[axis], at[axis]);
            high[axis] = MAX(high[axis], at[axis]);
        }
    }
    const struct label_source *source = labels_find(labels, id);
    assert_int_equal(source ? source->voxels : -1, voxels ? voxels : -1);
    for (int axis = 0; source && axis < 3; axis++) {
        assert_int_equal(source->bounds.start[axis], low[axis]);
        assert_int_equal(source->bounds.size[axis], high[axis] - low[axis] + 1);
    }
}

static vec3 random_point(GRand *random)
{
    vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = g_rand_double_range(random, -3, SHAPE[axis] + 3);
    return point;
}

TEST(counts_and_bounds_keep_up_with_edits)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct labels *labels = labels_finish(labels_begin(SHAPE));
    int64_t plain[VOXELS] = {0};
    for (int edit = 0; edit < EDITS; edit++) {
        int number = g_rand_int_range(random, -SOURCES, SOURCES + 1);
        struct brush brush = {g_rand_double_range(random, 0, 4), g_rand_boolean(random), id_of(MAX(0, number))};
        g_autoptr(GArray) spans = spans_create();
        spans_add_stroke(spans, &brush, random_point(random), random_point(random), SHAPE);
        for (guint i = 0; i < spans->len; i++) {
            const struct label_span *span = &g_array_index(spans, struct label_span, i);
            for (int x = span->run.x; x < span->run.x + span->run.length; x++)
                plain[(span->z * HEIGHT + span->y) * WIDTH + x] = brush.id;
        }
        spans_tidy(spans);
        struct labels *before = labels;
        labels = spans_apply(before, spans);
        labels_unref(before);
        for (int number = 1; number <= SOURCES; number++)
            check_source(labels, plain, id_of(number));
    }
    labels_unref(labels);
}

TEST(a_stroke_from_afar_costs_only_its_part_in_the_cube)
{
    g_autoptr(GArray) spans = spans_create();
    spans_add_stroke(spans, &(struct brush){.id = 1}, vec3_of(-1e12, 4, 3), vec3_of(1e12, 4, 3), SHAPE);
    spans_add_stroke(spans, &(struct brush){.id = 1}, vec3_of(0, 1e12, 3), vec3_of(1e12, 1e12, 3), SHAPE);
    spans_tidy(spans);
    assert_int_equal(spans->len, 1);
    assert_int_equal(spans_count_voxels(spans), WIDTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_bounds_keep_up_with_edits),
        cmocka_unit_test(a_stroke_from_afar_costs_only_its_part_in_the_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

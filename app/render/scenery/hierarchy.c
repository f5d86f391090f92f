#include "render/scenery/hierarchy.h"

static const struct node NOTHING = {{INFINITY, INFINITY, INFINITY}, 0, {-INFINITY, -INFINITY, -INFINITY}, -1};

/* Of a coordinate: far more than floats round it by, so that a box never hides part of its volume. */
static const double MARGIN = 2e-6;

struct bounds node_bounds(const struct node *node)
{
    return (struct bounds){vec3_of(node->low[0], node->low[1], node->low[2]),
                           vec3_of(node->high[0], node->high[1], node->high[2])};
}

static struct node leaf_of(const struct scenery_volume *volume, int number)
{
    struct node leaf = NOTHING;
    leaf.volume = number;
    for (int i = 0; i < 8; i++) {
        vec3 corner;
        for (int axis = 0; axis < 3; axis++)
            corner.at[axis] = (i >> axis & 1) * volume->shape[axis] - 0.5;
        corner = transform_point(&volume->voxel_to_scene, corner);
        double margin = MARGIN * vec3_length(corner);
        for (int axis = 0; axis < 3; axis++) {
            leaf.low[axis] = fminf(leaf.low[axis], (float)(corner.at[axis] - margin));
            leaf.high[axis] = fmaxf(leaf.high[axis], (float)(corner.at[axis] + margin));
        }
    }
    return leaf;
}

static void enclose(struct node *node, const struct node *other)
{
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] = fminf(node->low[axis], other->low[axis]);
        node->high[axis] = fmaxf(node->high[axis], other->high[axis]);
    }
}

/* The chance that a ray meets a box is in proportion to this. */
static double area_of(const struct node *node)
{
    struct bounds bounds = node_bounds(node);
    vec3 size = vec3_sub(bounds.high, bounds.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/* Ordering by size lets a split part a nebula from the specks inside it, which no plane does. */
enum { BY_SIZE = 3, ORDERS };

static double key_of(const struct node *node, int order)
{
    return order == BY_SIZE ? -area_of(node) : (double)node->low[order] + node->high[order];
}

static int compare_leaves(const void *a, const void *b, void *order)
{
    double difference = key_of(a, *(int *)order) - key_of(b, *(int *)order);
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : ((const struct node *)a)->volume - ((const struct node *)b)->volume;
}

static void sort_leaves(struct node *leaves, int count, int order)
{
    qsort_r(leaves, (size_t)count, sizeof *leaves, compare_leaves, &order);
}

struct split {
    int order, count; /* so many leaves, in that order, go first */
    double cost;
};

/* The surface area heuristic. Of equal splits, the most even is kept. */
static void improve_split(struct split *best, struct node *leaves, int count, int order)
{
    sort_leaves(leaves, count, order);
    g_autofree double *rest_costs = g_new(double, (size_t)count);
    struct node first = NOTHING, rest = NOTHING;
    for (int i = count - 1; i > 0; i--) {
        enclose(&rest, &leaves[i]);
        rest_costs[i] = area_of(&rest) * (count - i);
    }
    for (int i = 1; i < count; i++) {
        enclose(&first, &leaves[i - 1]);
        double cost = (area_of(&first) * i + rest_costs[i]) * (1 + 1e-9 * abs(2 * i - count));
        if (cost < best->cost)
            *best = (struct split){order, i, cost};
    }
}

static struct node node_around(const struct node *leaves, int count)
{
    struct node node = NOTHING;
    for (int i = 0; i < count; i++)
        enclose(&node, &leaves[i]);
    return node;
}

static void add_leaf(GArray *nodes, struct node leaf)
{
    leaf.after = (int32_t)nodes->len + 1;
    g_array_append_val(nodes, leaf);
}

/* A box that most of its parent's rays would meet is not worth testing, and is left out. */
static void add_tree(GArray *nodes, struct node *leaves, int count, double parent_area) // NOLINT(misc-no-recursion)
{
    if (count == 1) {
        add_leaf(nodes, leaves[0]);
        return;
    }
    struct node node = node_around(leaves, count);
    bool is_tested = area_of(&node) < 0.6 * parent_area;
    guint index = nodes->len;
    if (is_tested)
        g_array_append_val(nodes, node);
    struct split split = {.count = count / 2, .cost = INFINITY};
    for (int order = 0; order < ORDERS; order++)
        improve_split(&split, leaves, count, order);
    sort_leaves(leaves, count, split.order);
    add_tree(nodes, leaves, split.count, is_tested ? area_of(&node) : parent_area);
    add_tree(nodes, leaves + split.count, count - split.count, is_tested ? area_of(&node) : parent_area);
    if (is_tested)
        g_array_index(nodes, struct node, index).after = (int32_t)nodes->len;
}

void hierarchy_build(struct hierarchy *hierarchy, const struct scenery *scenery)
{
    int count = (int)scenery->volume_count;
    *hierarchy = (struct hierarchy){.nodes = g_array_new(false, false, sizeof(struct node))};
    if (!count)
        return;
    g_autofree struct node *leaves = g_new(struct node, (size_t)count);
    for (int i = 0; i < count; i++)
        leaves[i] = leaf_of(&scenery->volumes[i], i);
    struct node root = node_around(leaves, count);
    add_tree(hierarchy->nodes, leaves, count, area_of(&root));
    hierarchy->tree.end = (int)hierarchy->nodes->len;
    sort_leaves(leaves, count, BY_SIZE);
    for (int i = 0; i < count; i++)
        add_leaf(hierarchy->nodes, leaves[i]);
    hierarchy->leaves = (struct node_range){hierarchy->tree.end, (int)hierarchy->nodes->len};
}

void hierarchy_clear(struct hierarchy *hierarchy)
{
    g_clear_pointer(&hierarchy->nodes, g_array_unref);
}

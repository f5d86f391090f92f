/* What nodes read from files or sample beforehand. Each is loaded once, however often its node is used. */
#pragma once

#include "model/scenery/graph.h"

/* Until it is loaded, and after a fault, its tables are a single zero. */
struct asset {
    struct lookup *tables[3];
    struct transform table_to_node;
    struct plan_cube cube;
};

/* The asset of the node `owner`, which belongs to the library. Returns whether it is still to be loaded. */
bool asset_find(struct library *library, const config_setting_t *owner, struct asset **found);
void asset_destroy(void *pointer);

/* Fills its tables from the picture that the node's entry `file` names, or notes a fault. */
bool asset_load_image(struct node *node, const char *path, bool is_light, struct asset *asset);
/* Looks up one of those tables. `across` and `up` run from -0.5 to 0.5 over the picture. */
slot asset_pixel(struct graph *graph, struct lookup *table, slot across, slot up);

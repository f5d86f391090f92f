/* The types of node. Each reads its entries from the node's form, and gives its value at the node's place. */
#pragma once

#include "model/scenery/graph.h"

typedef struct value node_type(struct node *node);

/* Shapes: signed distances, negative inside. */
node_type node_sphere, node_box, node_cylinder, node_cone, node_torus, node_plane;
/* Textures, and what moves or maps another node. */
node_type node_noise, node_turbulence, node_billows, node_marble, node_transform, node_warp, node_ramp, node_facing;
/* Matter, and putting things together. */
node_type node_gas, node_aerosol, node_layer, node_group;
/* What is read from files or sampled beforehand. */
node_type node_surface, node_heightmap, node_image, node_cube;

/* The place, moved by up to `amount` by noise whose features are `size` across. */
struct place node_jitter(struct node *node, double amount, vec3 size, int octaves);
/* A number or a colour, from a list of (position, value) pairs. */
struct value node_curve(struct node *node, const char *name, slot at);
/* Matter that holds `amount` of this light and extinction. */
struct value matter_of(struct graph *graph, enum kind kind, slot amount, struct value light, slot extinction);
/* The signed distance to a box that is centred on the origin. */
slot box_distance(struct graph *graph, const slot at[3], vec3 size);

/* The cube that an entry names, loaded once. It belongs to the library. */
const struct plan_cube *cube_of_entry(struct library *library, struct form *form, const char *name);
/* The cube as gas, coloured as it is when it is opened by itself. */
struct value cube_gas(struct graph *graph, const struct plan_cube *cube, struct place place);

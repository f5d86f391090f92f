/* Evaluates a program, doing only the work that the result needs. One thread may use a machine at a time. */
#pragma once

#include "base/vector.h"
#include "model/scenery/program.h"

struct machine;

/* The program must be prepared, and outlive the machine. */
struct machine *machine_create(const struct program *program);
void machine_destroy(struct machine *machine); /* Accepts NULL. */

/* Moves to a box, and bounds every slot over it. */
void machine_enter(struct machine *machine, const struct interval box[3]);
struct interval machine_bound(const struct machine *machine, slot index);

/* Where to put BATCH coordinates along an axis. They must lie in the box, and be set before any value is asked for. */
float *machine_points(struct machine *machine, int axis);
/* A slot's values at those points. */
const float *machine_values(struct machine *machine, slot index);

/* A slot's values at any number of points, in a program that need not be prepared. The caller frees them. */
float *program_evaluate(const struct program *program, slot index, const vec3 *points, size_t count);

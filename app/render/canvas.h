/* A canvas: a picture for each of a venue's outputs, all of one scene and one grade. */
#pragma once

#include "render/output.h"

/* Start with a renderer and zeroes. */
struct canvas {
    struct renderer *renderer;
    struct picture *pictures[VENUE_MOST_OUTPUTS];
    int count, next;
};

void canvas_clear(struct canvas *canvas);

/* The pictures for a target for each output, without their subjects. The caller frees them. */
struct picture_desc *canvas_describe(const struct scene *scene, struct venue *venue, const struct target *targets);
/* Whether its pictures were drawn for targets of these sizes. */
bool canvas_fits(const struct canvas *canvas, const struct target *targets);

/* As their namesakes in render/picture.h. */
void canvas_start(struct canvas *canvas, const struct picture_desc *descs, int count);
void canvas_stop(struct canvas *canvas);
enum step canvas_advance(void *pointer, struct error *err);
bool canvas_draw(struct canvas *canvas, const struct picture_desc *descs, int count, struct error *err);

/* Each picture to its own target. */
bool canvas_output(const struct canvas *canvas, const struct target *targets, double dimmer, struct error *err);

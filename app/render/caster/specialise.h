/* Turns a subject into the defines and uniforms of shaders/cast.comp.
 * A setting of the look whose row has a `shader` needs no code here. A number is what HELD(float, name) declares.
 * For a cube, a choice is defined under that name, and each of its words as NAME_WORD. */
#pragma once

#include "render/grade.h"
#include "render/subject.h"

/* Five times 255, plus one: rounding to the nearest entry and then to 8 bits equals rounding once. */
enum { COLORMAP_ENTRIES = 1276 };
/* Texture units that only the mask's shells use. */
enum { STENCIL_UNIT = 11, SHELL_TILES_UNIT = 12 };
/* The pixels along a side of a work group. */
enum { GROUP_SIDE = 16 };

/* The ways in which one part may be cast. */
struct variant {
    struct grade grade;
    bool carries; /* rays go on from one pass to the next */
    bool recasts; /* rays that stay below the part's floor are cast again in full */
    bool is_curved;
};

/* The caller frees the result. */
char *specialise_defines(const struct subject *subject, const struct part *part, const struct variant *variant);
/* Sets what does not depend on the view or the brick. */
void specialise_uniforms(const struct subject *subject, const struct part *part);

/* Sets only the numbers that the table of settings names. */
void specialise_numbers(const struct look *look);

/* False where the thresholds discard too little for any block to be empty. */
bool specialise_may_skip(const struct subject *subject);
struct box_criteria specialise_criteria(const struct subject *subject, const struct part *part);
/* Whether it shows each ray's highest or lowest voxel, so that samples are moved to where peaks lie. */
bool specialise_seeks_peaks(const struct look *look);
/* For such a look: criteria that hold the peaks of most rays. False where the thresholds do about as well. */
bool specialise_peak_criteria(const struct subject *subject, const struct part *part, struct box_criteria *criteria);

/* Turns a subject into the defines and uniforms of shaders/cast.comp. */
#pragma once

#include "render/grade.h"
#include "render/subject.h"

/* Five times 255, plus one: rounding to the nearest entry and then to 8 bits equals rounding once. */
enum { COLORMAP_ENTRIES = 1276 };

/* With `carries`, rays go on from one pass to the next. The caller frees the result. */
char *specialise_defines(const struct subject *subject, const struct part *part, const struct grade *grade,
                         bool carries);
/* Sets what does not depend on the view or the brick. */
void specialise_uniforms(const struct subject *subject, const struct part *part);

/* False where the thresholds discard too little for any block to be empty. */
bool specialise_may_skip(const struct subject *subject);
struct box_criteria specialise_criteria(const struct subject *subject, const struct part *part);
/* How far along the ray from a step's centre its readings lie, in steps. */
double specialise_reach(const struct look *look);

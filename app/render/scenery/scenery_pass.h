/* What render/caster/pass.h does where the subject is scenery. One pass draws all of it, in scene units from the eye.
 */
#pragma once

#include "render/caster/pass.h"

/* Compiles what it needs besides the caster. */
enum step scenery_pass_compile(const struct scenery_atlas *atlas, struct error *err);

void scenery_pass_aim(struct pass *pass, const struct view *view, struct transform scene_to_room);
/* Works out the spot that each star makes. Changes the program in use. */
bool scenery_pass_find_spots(const struct pass *pass, struct gl_array *spots, struct error *err);
/* Gives the caster all that is not about the rays or the images. */
void scenery_pass_bind(const struct pass *pass, const struct gl_array *spots);

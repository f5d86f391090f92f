/* A value that a worker turns into JSON text. A card's maps or a page of rows would hold up a frame. */
#pragma once

#include <jansson.h>

/* Takes over the value, which nobody may change meanwhile. */
struct letter *letter_start(json_t *value);
/* NULL until it is done. */
const char *letter_text(const struct letter *letter);
void letter_destroy(struct letter *letter); /* Waits for it. Accepts NULL. */

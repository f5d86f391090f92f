/* A recipe: the text in a picture's file from which it can be made again. */
#pragma once

#include "render/still.h"

struct recipe {
    char *source;       /* a bundled name or a file's name without its folder; the caller frees it */
    char *venue, *only; /* likewise, or NULL; as venue_read takes them */
    struct patch settings;
    int size[2];
    int samples, bits;
};

/* The caller frees it. */
char *recipe_write(const struct still *still);
/* Fills in all but the size and the bits, which are the picture's own. */
bool recipe_parse(const char *text, struct recipe *recipe, struct error *err);

/* One thing in several languages: a JSON object of strings by language tag, in which "" is the fallback. */
#pragma once

#include <jansson.h>

/* A tag in the form that the keys have: lower case, with hyphens. NULL if it is not a tag. The caller frees it. */
char *translation_tag(const char *language);
/* The language's own, else that of the same language in another region, else the fallback. "" for NULL. */
const char *translation_choose(json_t *translations, const char *language);

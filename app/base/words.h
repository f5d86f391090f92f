/* The command language: words split at spaces, with double quotes around a word that has any. Inside the quotes,
 * \n, \r, \t and \xHH stand for those bytes, and a backslash before any punctuation keeps it. */
#pragma once

#include "base/error.h"

/* A blank line gives no words. The caller frees the result with g_strfreev; on failure it is NULL. */
char **words_split(const char *line, struct error *err);

/* One line of valid UTF-8 that splits into exactly these words, whatever bytes they hold. The caller frees it. */
char *words_join(char *const *words);
/* The same for one word. */
char *words_quote(const char *word);

#include "base/suggest.h"

#include <glib.h>

enum { LONGEST_COMPARED = 48 };

static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strnlen(b, LONGEST_COMPARED), row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; a[i] && i < LONGEST_COMPARED; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(a[i]) != g_ascii_tolower(b[j]));
            size_t inserted = MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, inserted);
        }
    }
    return row[length];
}

void suggestion_offer(struct suggestion *suggestion, const char *name)
{
    size_t distance = edit_distance(suggestion->typed, name);
    if (strlen(suggestion->typed) > 2 && strstr(name, suggestion->typed))
        distance = MIN(distance, 2);
    if (distance <= 1 + strlen(name) / 4 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

bool suggestion_refuse(const struct suggestion *suggestion, const char *kind, struct error *err)
{
    if (suggestion->best)
        return error_set(err, "unknown %s '%.200s'; did you mean %s?", kind, suggestion->typed, suggestion->best);
    return error_set(err, "unknown %s '%.200s'", kind, suggestion->typed);
}

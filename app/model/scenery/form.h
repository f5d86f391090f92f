/* Reads the entries of one group of a scene graph. A faulty entry is noted, and gives a harmless value.
 * The form remembers the names that it was asked for, so that it can refuse any other. */
#pragma once

#include "base/config.h"
#include "base/vector.h"

/* As a default: the entry must be there. */
#define REQUIRED NAN

/* No number in a graph is larger, and no length smaller. */
static const double FORM_LARGEST = 1e9, FORM_SMALLEST = 1e-9;

struct form {
    const struct config_file *file;
    const config_setting_t *group; /* NULL reads as empty */
    const char *what;              /* for messages, such as "a volume" */
    const char *asked[24];
    int asked_count;
};

/* `group` may be NULL. It is a fault if it is anything but a group. */
struct form form_open(const struct config_file *file, const config_setting_t *group, const char *what);
/* Notes a fault for each entry that was never asked for. */
void form_close(const struct form *form);

/* Names are in lower case, with hyphens. NULL if there is none. */
const config_setting_t *form_entry(struct form *form, const char *name);
const config_setting_t *form_require(struct form *form, const char *name);
/* A list, and its length in *count, which is 0 if there is none. */
const config_setting_t *form_list(struct form *form, const char *name, int *count);

double form_number(struct form *form, const char *name, double fallback, double min, double max);
int form_whole(struct form *form, const char *name, double fallback, int min, int max);
/* `count` numbers, or one for them all. Returns how many were given, or 0, leaving `numbers` as they are. */
int form_numbers(struct form *form, const char *name, int count, double *numbers, double min, double max);
vec3 form_vector(struct form *form, const char *name, double fallback, double min, double max);
/* A point or a direction: always three numbers. */
vec3 form_point(struct form *form, const char *name, vec3 fallback);
/* The index of one of these words, which end with NULL; by default the first. */
int form_choice(struct form *form, const char *name, const char *const *words);
/* NULL if there is none. It belongs to the file. */
const char *form_text(struct form *form, const char *name);
/* A length with a unit, such as "4.4 pc", in metres. */
double form_length_m(struct form *form, const char *name, double fallback_m);
/* From `scale`, `rotate` and `position`, in that order. */
struct transform form_placement(struct form *form);

/* A single number, in quotes or not. Notes no fault. */
bool setting_number(const config_setting_t *setting, double *number);

/* Settings by name. One table feeds the command line, dataset files, the socket, the console and the reference page. */
#pragma once

#include "base/error.h"
#include "scene/scene.h"

#include <jansson.h>

enum setting_type {
    SETTING_CHOICE,  /* an enum, in the order of `choices` */
    SETTING_NUMBER,  /* a double; NaN stands for the one choice, if there is one */
    SETTING_NUMBERS, /* `count` doubles, written with commas; likewise */
    SETTING_LEVEL,   /* a struct level */
    SETTING_WORD,    /* char[WORD_BYTES]; empty stands for the one choice */
    SETTING_SOURCE,  /* char[SOURCE_BYTES]; likewise */
};

enum setting_flag {
    SETTING_LOADS_DATA = 1 << 0,  /* a change takes effect once files have been read */
    SETTING_OF_DATASET = 1 << 1,  /* it makes sense for one dataset only, so opening another resets it */
    SETTING_OF_SITE = 1 << 2,     /* it belongs to the room and the machine: datasets and resets leave it alone */
    SETTING_WHOLE_RANGE = 1 << 3, /* two whole numbers, the first no greater than the second */
    SETTING_STEPS_BY_RATIO = 1 << 4,
};

struct setting {
    const char *name;
    enum setting_type type;
    size_t offset; /* in struct scene */
    const char *default_text;
    const char *help;
    const char *const *choices; /* ends with NULL */
    double min, max, step;
    const char *unit;
    int count;
    unsigned flags;
    const char *shader; /* its name in the ray caster, if that reads it as it is (render/caster/specialise.h) */
};

enum { SETTINGS_MAX = 104 };
/* Ends with a row whose name is NULL. */
extern const struct setting settings[];

/* On failure, err suggests the nearest name. */
const struct setting *setting_find(const char *name, struct error *err);
/* Leaves the scene alone if the text is not a value of this setting. */
bool setting_parse(const struct setting *setting, const char *text, struct scene *scene, struct error *err);
/* In a form that setting_parse reads back exactly. The caller frees it. */
char *setting_format(const struct setting *setting, const struct scene *scene);
/* A JSON number for a plain number, else the text. */
json_t *setting_json(const struct setting *setting, const struct scene *scene);

/* How many doubles a number or a level holds. */
static inline int setting_number_count(const struct setting *setting)
{
    return setting->type == SETTING_NUMBERS ? setting->count : 1;
}

void *setting_member(const struct setting *setting, const struct scene *scene);
void setting_copy(const struct setting *setting, const struct scene *from, struct scene *to);
bool setting_equal(const struct setting *setting, const struct scene *a, const struct scene *b);
bool setting_is_of_look(const struct setting *setting);
/* The member of a look alone, for a setting that is of the look. */
const void *setting_look_member(const struct setting *setting, const struct look *look);
/* A group is a name up to a dot, such as camera, or a whole name. */
bool setting_is_in_group(const struct setting *setting, const char *group);

/* Sets `out` to the value a fraction of the way from `a` to `b`. False where there is nothing between them. */
bool setting_blend(const struct setting *setting, const struct scene *a, const struct scene *b, double fraction,
                   struct scene *out);

struct scene scene_default(void);
bool look_equal(const struct look *a, const struct look *b);
bool scene_equal(const struct scene *a, const struct scene *b);
bool data_key_equal(const struct data_key *a, const struct data_key *b);

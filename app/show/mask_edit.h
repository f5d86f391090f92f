/* What each editing command does to a content's mask. It may wait for the disk, so it belongs on a worker. */
#pragma once

#include "show/content.h"

enum edit_kind { EDIT_PAINT, EDIT_ERASE, EDIT_GROW, EDIT_MERGE, EDIT_DELETE, EDIT_REVERT, EDIT_UNDO, EDIT_REDO };

struct mask_edit {
    enum edit_kind kind;
    GArray *points; /* vec3, in voxels: the brush's path, the seed, or a point in a source to merge */
    GArray *ids;    /* int64_t: to delete, or to merge into the first; with too few, the one in hand comes first */
    double radius;
    bool is_flat;        /* the brush keeps to one channel */
    bool goes_on;        /* more of this stroke will follow, and until then it is only sketched */
    bool is_approximate; /* a hand or a mouse gave the seed, so the brightest voxel near it is meant */
    struct level level;  /* for growing */
    double level_value;  /* the same in the cube's unit, or NaN while the cube has yet to be measured for it */

    /* The outcome. */
    const char *what; /* the kind of edit that was made, undone or redone */
    int64_t source;   /* that has gained voxels; 0 if there is none */
    int64_t voxels;   /* that have changed */
};

/* What lasts from one edit to the next. Start with zeroes. */
struct mask_editing {
    struct mask *mask; /* whose journal it holds */
    bool is_in_stroke;
    enum edit_kind stroke_kind;
    int64_t stroke_id;
    vec3 stroke_end;
};

struct mask_edit *mask_edit_create(enum edit_kind kind);
void mask_edit_destroy(struct mask_edit *edit);

/* Once it has succeeded, the edit is on disk, unless it goes on. */
bool mask_edit_run(struct mask_editing *editing, struct mask_edit *edit, const struct scene *scene,
                   const struct content *content, struct error *err);
/* Keeps any stroke that is under way, and lets go of the mask. */
bool mask_editing_end(struct mask_editing *editing, struct error *err);

/* Reads a whole number from 1 up, with nothing after it. */
bool mask_id_parse(const char *text, int64_t *id);

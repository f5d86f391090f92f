/* A mask with its edits: a succession of labels, the steps that can be undone, and the journal that keeps both. */
#pragma once

#include "cube/labels.h"

struct mask;

/* Takes over `original`, which is on the cube's grid. `name` is the mask's source, or the cube's where there is no
 * file; with the labels and the cube's place in the sky it selects the journal. */
struct mask *mask_create(struct labels *original, const struct cube *cube, const char *name);
struct mask *mask_ref(struct mask *mask);
void mask_unref(struct mask *mask); /* Accepts NULL. */

/* Any thread may call these at any time, and none of them waits for the disk. */

struct labels *mask_original(const struct mask *mask);
const char *mask_journal_path(const struct mask *mask);

struct mask_state {
    struct labels *labels; /* a reference for the caller */
    int revision;          /* 0 as the file has it; it grows with every change */
    int undoable, redoable;
    int64_t highest_id;  /* that it has ever had, so that a deleted source's id is not used again */
    const char *trouble; /* why the journal could not be replayed, or NULL; it lasts as long as the mask */
};
struct mask_state mask_state(struct mask *mask);

/* Applies what has been added to the journal since it was last read. Any thread may call it; it waits for the disk. */
void mask_resume(struct mask *mask);

/* The rest may wait for the disk too, and are for one thread at a time. */

/* Resumes, and takes the journal for the calls below. It is kept until mask_close, or the mask's end. */
bool mask_open(struct mask *mask, struct error *err);
/* Drops whatever has not been committed. */
void mask_close(struct mask *mask);

/* Changes the labels at once. Spans are as cube/mask/spans.h has them. */
void mask_sketch(struct mask *mask, const GArray *spans);
/* Makes one step on disk of the sketches since the last, and tells how many voxels it changed. A step that changes
 * none is not kept. On failure the sketches are dropped. */
bool mask_commit(struct mask *mask, const char *what, int64_t *voxels, struct error *err);
/* Both return the step's `what`, which lasts for ever, or NULL on failure. */
const char *mask_undo(struct mask *mask, int64_t *voxels, struct error *err);
const char *mask_redo(struct mask *mask, int64_t *voxels, struct error *err);
/* For a process that shows another's edits: the labels become the original with these spans. */
void mask_follow(struct mask *mask, int revision, const GArray *spans);

/* Keeps the spectrum through the cursor read, and tells consoles and scripts what the cursor reads. */
#pragma once

#include "control/command.h"

struct reading *reading_create(void);
void reading_destroy(struct stage *stage);

/* Call it once in each turn of the frame loop. It never waits for the file. */
void reading_advance(struct stage *stage);
/* Its part that needs no stage: moves `latest` toward the spectrum at the cursor's voxel, and says if it is there. */
bool reading_track(struct profile **latest, struct profile **coming, const struct content *content,
                   const struct scene *scene, int voxel[3]);
/* The next turn tells every watcher, changed or not. */
void reading_refresh(struct reading *reading);

bool command_reading(struct call *call, struct error *err);

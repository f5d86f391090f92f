/* Keeps watching consoles in step: sends what has changed since they last heard. */
#pragma once

#include "control/stage.h"

struct watch *watch_create(void);
void watch_destroy(struct watch *watch);
/* Has everything sent again, for a console that has just joined. */
void watch_refresh(struct watch *watch);
void watch_publish(struct stage *stage);

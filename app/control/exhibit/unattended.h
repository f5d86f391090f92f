/* An exhibit that looks after itself: it attracts visitors, hands over to them, and resets when they have gone. */
#pragma once

#include "control/command.h"
#include "control/exhibit/snapshot.h"

struct unattended {
    enum unattended_phase {
        UNATTENDED_OFF,
        UNATTENDED_STARTING, /* whatever is up once loading ends will be home */
        UNATTENDED_RELOADING,
        UNATTENDED_RETURNING,
        UNATTENDED_ATTRACTING,
        UNATTENDED_VISITED,
    } phase;
    double idle_s; /* how long after the last input it resets */
    struct snapshot home;
    double since_s;   /* when the phase began, or the last input came */
    bool is_deserted; /* the visitor has taken the headset off */
    double advanced_s;
    int attempts; /* to leave the present cue */
    double attempted_s;
};

static inline bool unattended_is_on(const struct stage *stage)
{
    return stage->unattended->phase != UNATTENDED_OFF;
}

static inline bool unattended_has_home(const struct stage *stage)
{
    return stage->unattended->phase > UNATTENDED_STARTING;
}

void unattended_switch(struct stage *stage, bool is_on);
/* Switches it on as it was before a crash. */
void unattended_resume(struct stage *stage, const struct snapshot *home, bool is_visited);
/* Call it once in each turn of the frame loop. */
void unattended_advance(struct stage *stage);

/* Both hand over, before the input or the command acts. A command that only reports does not count. */
void unattended_note_input(struct stage *stage);
void unattended_note_command(struct stage *stage, char *const *words);

/* For a headset. Putting it on starts the loop from its beginning, wearing it keeps a visit from timing out, and taking
 * it off ends the visit. */
void unattended_note_arrival(struct stage *stage);
void unattended_note_presence(struct stage *stage);
void unattended_note_leaving(struct stage *stage);

/* For `status`. The caller owns the result. */
json_t *unattended_json(const struct stage *stage);

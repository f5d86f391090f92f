/* Plays a show on the stage: keeps its clock, and sets the scene from the timeline until a hand changes it. */
#pragma once

#include "control/stage.h"
#include "show/edition.h"
#include "show/timeline.h"

/* Where a show stands. With the show's source it is all that is needed to take the show up again (tasks_open_at). */
struct show_position {
    int cue;          /* from 1; 0 without a show */
    double time_s;    /* into the cue */
    double elapsed_s; /* since the show began */
    bool is_paused;
    bool is_off_script; /* the scene is the operator's, or the safe picture */
    bool is_safe;
};

enum move { MOVE_NONE, MOVE_OPEN, MOVE_GO, MOVE_BACK, MOVE_JUMP, MOVE_REJOIN, MOVE_PANIC, MOVE_FOLLOW };

/* A move waits until its cue can be shown. */
struct cue_request {
    enum move move;
    struct show_position position; /* for MOVE_OPEN and MOVE_JUMP; an infinite time is the cue's end */
    bool is_cut;                   /* to the timeline's own picture at that position */
    struct edition *edition;       /* for MOVE_OPEN, which takes it over */

    int data_revision;
    int skipped; /* cues that could not be shown, after a follow-on */
    double asked_s;
};

struct player {
    struct show *show; /* NULL without one */
    struct show_position position;
    int revision, data_revision;
    double ticked_s;

    struct departure departure;
    double departed_s;    /* on the clock of what is playing */
    struct cue *own_safe; /* the safe picture without a show, while it fades in */
    double safe_time_s;
    bool cannot_follow;

    struct cue_request request;
    GArray *replies; /* that are owed */
    enum move last_move;
    double last_move_s;

    struct preload *preload;
    struct show_watch *watch;    /* control/player/show_watch.h; NULL without a show */
    struct narration *narration; /* control/player/narration.h */
};

struct player *player_create(const struct stage *stage);
void player_destroy(struct stage *stage);

/* Moves the clock on, sets the scene, and preloads until the deadline. Fails only if nothing is on display. */
enum step player_advance(struct stage *stage, double deadline_s, struct error *err);

/* Stops setting the scene, because something else is about to. */
void player_leave_script(struct stage *stage);
/* Forgets the show, and keeps the picture. */
void player_end(struct stage *stage);
/* The cue that sets the scene, and how far into it the clock is. NULL while the scene is the operator's. */
const struct cue *player_playing(const struct player *player, double *time_s);
bool player_is_settled(const struct player *player);
/* What the timeline needs from the stage. */
struct scene player_site(const struct stage *stage, int data_revision);
/* Sets the scene for the clock as it stands. */
void player_set_scene(struct stage *stage);

/* The rest is in player_moves.c. This takes the place of any move that is waiting, and replies to the ticket. */
void player_move(struct stage *stage, uint64_t ticket, const struct cue_request *request);
/* Refuses the move that is waiting. Returns whether there was one. */
bool player_cancel(struct stage *stage, const char *reason);

/* Where a move leads. */
struct destination {
    struct show *show;
    const struct cue *cue; /* NULL if it leads nowhere */
    struct show_position position;
    struct scene scene; /* on arrival, leaving the transition aside unless the move is a cut */
};
struct destination player_destination(const struct stage *stage, const struct cue_request *request);
/* Begins the move that is waiting, if it can. Fails if it never can. */
bool player_serve_move(struct stage *stage, struct error *err);
void player_send_replies(struct stage *stage, bool is_last_chance);
GArray *player_replies_create(void);

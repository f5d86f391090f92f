#include "control/hands/presence.h"

/* More than tracking jitters, and less than a head that tries to keep still. */
static const double STILL_M = 0.005, STILL_DEG = 1, STILL_S = 15;
static const double SETTLED_M = 0.08, SETTLED_S = 1, UPRIGHT_DEG = 40;

static void note_movement(struct presence *presence, const struct transform *head, double now_s)
{
    bool is_still = vec3_length(vec3_sub(head->origin, presence->rest.origin)) < STILL_M &&
                    vec3_dot(head->axis[2], presence->rest.axis[2]) > cos(radians(STILL_DEG));
    if (presence->has_rest && is_still)
        return;
    presence->has_moved = presence->has_rest;
    presence->has_rest = true;
    presence->rest = *head;
    presence->moved_s = now_s;
}

static bool has_settled(struct presence *presence, const struct tracking *tracking, double now_s)
{
    const struct transform *head = &tracking->head;
    if (!tracking->has_head || head->axis[1].y < cos(radians(UPRIGHT_DEG)) ||
        vec3_length(vec3_sub(head->origin, presence->settled_at)) > SETTLED_M) {
        presence->settled_at = head->origin;
        presence->settled_s = now_s;
    }
    return now_s - presence->settled_s >= SETTLED_S;
}

enum presence_news presence_update(struct presence *presence, const struct tracking *tracking, double now_s)
{
    if (tracking->has_new_room)
        presence->rest = tracking->head;
    if (tracking->has_head)
        note_movement(presence, &tracking->head, now_s);
    bool was_there = presence->is_there, stirs = presence->has_moved && now_s - presence->moved_s < STILL_S;
    presence->is_there = tracking->wearing == WEARING_YES || (tracking->wearing == WEARING_UNKNOWN && stirs);
    if (presence->is_there != was_there) {
        presence->is_settling = presence->is_there;
        presence->settled_s = now_s;
        return was_there ? PRESENCE_LEFT : PRESENCE_ARRIVED;
    }
    if (!presence->is_settling || !has_settled(presence, tracking, now_s))
        return PRESENCE_AS_BEFORE;
    presence->is_settling = false;
    return PRESENCE_SETTLED;
}

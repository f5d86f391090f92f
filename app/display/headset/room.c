#include "display/headset/room.h"

#include "display/headset/pose.h"

static const XrPosef UNMOVED = {.orientation.w = 1};

static bool create_space(XrSession session, XrReferenceSpaceType type, XrPosef pose, XrSpace *space, struct error *err)
{
    XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO, .referenceSpaceType = type, .poseInReferenceSpace = pose};
    return RUNTIME_CALL(err, xrCreateReferenceSpace, session, &info, space);
}

bool room_create(struct room *room, XrSession session, struct error *err)
{
    *room = (struct room){.session = session};
    return create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, UNMOVED, &room->local, err) &&
           create_space(session, XR_REFERENCE_SPACE_TYPE_LOCAL, UNMOVED, &room->space, err) &&
           create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, UNMOVED, &room->head, err);
}

static bool move_to(struct room *room, XrPosef pose, struct tracking *tracking, struct error *err)
{
    tracking->has_new_room = true;
    return RUNTIME_CALL(err, xrDestroySpace, room->space) &&
           create_space(room->session, XR_REFERENCE_SPACE_TYPE_LOCAL, pose, &room->space, err);
}

/* It waits for a frame in which the head is tracked. */
static bool centre_on_head(struct room *room, XrTime time, struct tracking *tracking, struct error *err)
{
    struct transform head;
    bool has_head;
    if (!pose_locate(room->head, room->local, time, &head, &has_head, err))
        return false;
    if (!has_head)
        return true;
    room->wants_recentring = false;
    head = transform_level(&head);
    return move_to(room, pose_of(&head), tracking, err);
}

bool room_update(struct room *room, XrTime time, struct tracking *tracking, struct error *err)
{
    if (room->runtime_recentres_at && time >= room->runtime_recentres_at) {
        room->runtime_recentres_at = 0;
        if (!move_to(room, UNMOVED, tracking, err))
            return false;
    }
    return (!room->wants_recentring || centre_on_head(room, time, tracking, err)) &&
           pose_locate(room->head, room->space, time, &tracking->head, &tracking->has_head, err);
}

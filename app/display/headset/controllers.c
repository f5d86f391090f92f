#include "display/headset/controllers.h"

#include "display/headset/pose.h"

#include <glib.h>

static const XrDuration TICK_NS = 12000000;
/* A press nearer the middle of a trackpad than this is a button's. */
static const double PAD_CENTRE = 0.5;

/* The titles are for the runtime's own rebinding screen. */
static const struct {
    const char *name, *title;
    XrActionType type;
} ACTIONS[ACTION_COUNT] = {
    [ACTION_AIM] = {"aim", "Point", XR_ACTION_TYPE_POSE_INPUT},
    [ACTION_TICK] = {"tick", "Tick", XR_ACTION_TYPE_VIBRATION_OUTPUT},
    [ACTION_TRIGGER] = {"use", "Use the tool", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_GRIP] = {"grab", "Grab the cube", XR_ACTION_TYPE_FLOAT_INPUT},
    [ACTION_PRIMARY] = {"tool", "Next tool", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_MENU] = {"panel", "Wrist panel", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_STICK_PRESS] = {"recentre", "Recentre", XR_ACTION_TYPE_BOOLEAN_INPUT},
    [ACTION_STICK] = {"thresholds", "Thresholds", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [ACTION_PAD] = {"pad", "Thresholds on a trackpad", XR_ACTION_TYPE_VECTOR2F_INPUT},
    [ACTION_PAD_PRESS] = {"pad-press", "Press the trackpad", XR_ACTION_TYPE_BOOLEAN_INPUT},
};
static const char *const HAND_PATHS[HAND_COUNT] = {"/user/hand/left", "/user/hand/right"};

static XrPath path_of(const struct controllers *controllers, const char *text)
{
    XrPath path = XR_NULL_PATH;
    xrStringToPath(controllers->instance, text, &path);
    return path;
}

static bool create_actions(struct controllers *controllers, struct error *err)
{
    XrActionSetCreateInfo set = {
        .type = XR_TYPE_ACTION_SET_CREATE_INFO, .actionSetName = "hands", .localizedActionSetName = "Hands"};
    if (!RUNTIME_CALL(err, xrCreateActionSet, controllers->instance, &set, &controllers->set))
        return false;
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                                   .actionType = ACTIONS[action].type,
                                   .countSubactionPaths = HAND_COUNT,
                                   .subactionPaths = controllers->hands};
        g_strlcpy(info.actionName, ACTIONS[action].name, sizeof info.actionName);
        g_strlcpy(info.localizedActionName, ACTIONS[action].title, sizeof info.localizedActionName);
        if (!RUNTIME_CALL(err, xrCreateAction, controllers->set, &info, &controllers->actions[action]))
            return false;
    }
    return true;
}

/* A runtime that refuses one model still has the others. */
static void suggest(const struct controllers *controllers, const struct controller_profile *profile)
{
    XrActionSuggestedBinding bindings[ACTION_COUNT * HAND_COUNT];
    XrInteractionProfileSuggestedBinding info = {.type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING,
                                                 .interactionProfile = path_of(controllers, profile->path),
                                                 .suggestedBindings = bindings};
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        for (int hand = 0; hand < HAND_COUNT && profile->components[action][0]; hand++) {
            g_autofree char *path =
                g_strconcat(HAND_PATHS[hand], "/", profile_pick(profile->components[action], hand), NULL);
            bindings[info.countSuggestedBindings++] =
                (XrActionSuggestedBinding){controllers->actions[action], path_of(controllers, path)};
        }
    }
    xrSuggestInteractionProfileBindings(controllers->instance, &info);
}

bool controllers_attach(struct controllers *controllers, XrInstance instance, XrSession session, struct error *err)
{
    *controllers = (struct controllers){.instance = instance, .session = session};
    for (int hand = 0; hand < HAND_COUNT; hand++)
        controllers->hands[hand] = path_of(controllers, HAND_PATHS[hand]);
    if (!create_actions(controllers, err))
        return false;
    for (const struct controller_profile *profile = controller_profiles; profile->path; profile++)
        suggest(controllers, profile);
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        XrActionSpaceCreateInfo aim = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                       .action = controllers->actions[ACTION_AIM],
                                       .subactionPath = controllers->hands[hand],
                                       .poseInActionSpace.orientation.w = 1};
        if (!RUNTIME_CALL(err, xrCreateActionSpace, session, &aim, &controllers->aims[hand]))
            return false;
    }
    XrSessionActionSetsAttachInfo attach = {
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &controllers->set};
    return RUNTIME_CALL(err, xrAttachSessionActionSets, session, &attach);
}

bool controllers_identify(struct controllers *controllers, struct error *err)
{
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        XrInteractionProfileState state = {.type = XR_TYPE_INTERACTION_PROFILE_STATE};
        if (!RUNTIME_CALL(err, xrGetCurrentInteractionProfile, controllers->session, controllers->hands[hand], &state))
            return false;
        controllers->profiles[hand] = NULL;
        for (const struct controller_profile *profile = controller_profiles; profile->path; profile++)
            if (path_of(controllers, profile->path) == state.interactionProfile)
                controllers->profiles[hand] = profile;
    }
    return true;
}

/* Any kind of state: a pose's is whether its controller is on. An action that is not bound reads as zero. */
static bool read_action(const struct controllers *controllers, int hand, enum action action, XrVector2f *value,
                        struct error *err)
{
    XrActionStateGetInfo info = {.type = XR_TYPE_ACTION_STATE_GET_INFO,
                                 .action = controllers->actions[action],
                                 .subactionPath = controllers->hands[hand]};
    XrActionStatePose pose = {.type = XR_TYPE_ACTION_STATE_POSE};
    XrActionStateBoolean button = {.type = XR_TYPE_ACTION_STATE_BOOLEAN};
    XrActionStateFloat lever = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    XrActionStateVector2f stick = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    XrSession session = controllers->session;
    bool ok = true;
    if (ACTIONS[action].type == XR_ACTION_TYPE_POSE_INPUT)
        ok = RUNTIME_CALL(err, xrGetActionStatePose, session, &info, &pose);
    else if (ACTIONS[action].type == XR_ACTION_TYPE_BOOLEAN_INPUT)
        ok = RUNTIME_CALL(err, xrGetActionStateBoolean, session, &info, &button);
    else if (ACTIONS[action].type == XR_ACTION_TYPE_FLOAT_INPUT)
        ok = RUNTIME_CALL(err, xrGetActionStateFloat, session, &info, &lever);
    else if (ACTIONS[action].type == XR_ACTION_TYPE_VECTOR2F_INPUT)
        ok = RUNTIME_CALL(err, xrGetActionStateVector2f, session, &info, &stick);
    *value = stick.currentState;
    value->x += pose.isActive || button.currentState ? 1 : lever.currentState;
    return ok;
}

static void set_pressures(double pressures[CONTROL_COUNT], const XrVector2f values[ACTION_COUNT])
{
    XrVector2f stick = values[ACTION_STICK], pad = values[ACTION_PAD];
    bool is_pad_pressed = values[ACTION_PAD_PRESS].x > 0, is_at_edge = hypotf(pad.x, pad.y) > PAD_CENTRE;
    if (is_pad_pressed && is_at_edge)
        stick = (XrVector2f){pad.x / hypotf(pad.x, pad.y), pad.y / hypotf(pad.x, pad.y)};
    pressures[CONTROL_TRIGGER] = values[ACTION_TRIGGER].x;
    pressures[CONTROL_GRIP] = values[ACTION_GRIP].x;
    pressures[CONTROL_PRIMARY] = is_pad_pressed && !is_at_edge ? 1 : values[ACTION_PRIMARY].x;
    pressures[CONTROL_MENU] = values[ACTION_MENU].x;
    pressures[CONTROL_STICK_PRESS] = values[ACTION_STICK_PRESS].x;
    /* One direction at a time. */
    if (fabsf(stick.y) >= fabsf(stick.x))
        pressures[stick.y > 0 ? CONTROL_STICK_UP : CONTROL_STICK_DOWN] = fabsf(stick.y);
    else
        pressures[stick.x > 0 ? CONTROL_STICK_RIGHT : CONTROL_STICK_LEFT] = fabsf(stick.x);
}

static bool read_hand(const struct controllers *controllers, int hand, XrSpace room, XrTime time,
                      struct controller *out, struct error *err)
{
    const struct controller_profile *profile = controllers->profiles[hand];
    XrVector2f values[ACTION_COUNT];
    for (enum action action = 0; action < ACTION_COUNT; action++)
        if (!read_action(controllers, hand, action, &values[action], err))
            return false;
    if (values[ACTION_AIM].x == 0)
        return true;
    /* Bindings that the user has made for a model that is not in the table. */
    profile = profile ? profile : controller_profiles;
    out->model = controllers->profiles[hand] ? profile->model : "other";
    for (enum control control = 0; control < CONTROL_COUNT; control++)
        out->labels[control] = profile_pick(profile->labels[MIN(control, CONTROL_STICK_UP)], hand);
    set_pressures(out->pressures, values);
    return pose_locate(controllers->aims[hand], room, time, &out->aim, &out->is_tracked, err);
}

bool controllers_read(const struct controllers *controllers, XrSpace room, XrTime time,
                      struct controller out[HAND_COUNT], struct error *err)
{
    XrActiveActionSet active = {.actionSet = controllers->set};
    XrActionsSyncInfo info = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    XrResult result = xrSyncActions(controllers->session, &info);
    bool ok = runtime_check(result, "xrSyncActions", err);
    for (int hand = 0; ok && hand < HAND_COUNT && result != XR_SESSION_NOT_FOCUSED; hand++)
        ok = read_hand(controllers, hand, room, time, &out[hand], err);
    return ok;
}

void controllers_tick(const struct controllers *controllers, int hand, double strength)
{
    XrHapticActionInfo info = {.type = XR_TYPE_HAPTIC_ACTION_INFO,
                               .action = controllers->actions[ACTION_TICK],
                               .subactionPath = controllers->hands[hand]};
    XrHapticVibration vibration = {.type = XR_TYPE_HAPTIC_VIBRATION,
                                   .duration = TICK_NS,
                                   .frequency = XR_FREQUENCY_UNSPECIFIED,
                                   .amplitude = (float)strength};
    /* A lost session shows in the next call that matters. */
    xrApplyHapticFeedback(controllers->session, &info, (const XrHapticBaseHeader *)&vibration);
}

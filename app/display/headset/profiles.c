#include "display/headset/profiles.h"

#define POSE_AND_MOTOR [ACTION_AIM] = {"input/aim/pose"}, [ACTION_TICK] = {"output/haptic"}
#define THUMBSTICK [ACTION_STICK] = {"input/thumbstick"}, [ACTION_STICK_PRESS] = {"input/thumbstick/click"}

const struct controller_profile controller_profiles[] = {
    {"/interaction_profiles/oculus/touch_controller",
     "Touch",
     {POSE_AND_MOTOR, THUMBSTICK, [ACTION_TRIGGER] = {"input/trigger/value"}, [ACTION_GRIP] = {"input/squeeze/value"},
      [ACTION_PRIMARY] = {"input/x/click", "input/a/click"}, [ACTION_MENU] = {"input/y/click", "input/b/click"}},
     {{"Trigger"}, {"Grip"}, {"X", "A"}, {"Y", "B"}, {"Press stick"}, {"Stick"}}},
    {"/interaction_profiles/valve/index_controller",
     "Index",
     {POSE_AND_MOTOR, THUMBSTICK, [ACTION_TRIGGER] = {"input/trigger/value"}, [ACTION_GRIP] = {"input/squeeze/value"},
      [ACTION_PRIMARY] = {"input/a/click"}, [ACTION_MENU] = {"input/b/click"}},
     {{"Trigger"}, {"Grip"}, {"A"}, {"B"}, {"Press stick"}, {"Stick"}}},
    {"/interaction_profiles/htc/vive_controller",
     "Vive",
     {POSE_AND_MOTOR, [ACTION_TRIGGER] = {"input/trigger/value"}, [ACTION_GRIP] = {"input/squeeze/click"},
      [ACTION_MENU] = {"input/menu/click"}, [ACTION_PAD] = {"input/trackpad"},
      [ACTION_PAD_PRESS] = {"input/trackpad/click"}},
     {{"Trigger"}, {"Grip"}, {"Pad centre"}, {"Menu"}, {0}, {"Pad edge"}}},
    {"/interaction_profiles/microsoft/motion_controller",
     "WMR",
     {POSE_AND_MOTOR, THUMBSTICK, [ACTION_TRIGGER] = {"input/trigger/value"}, [ACTION_GRIP] = {"input/squeeze/click"},
      [ACTION_PRIMARY] = {"input/trackpad/click"}, [ACTION_MENU] = {"input/menu/click"}},
     {{"Trigger"}, {"Grip"}, {"Pad"}, {"Menu"}, {"Press stick"}, {"Stick"}}},
    {"/interaction_profiles/khr/simple_controller",
     "simple",
     {POSE_AND_MOTOR, [ACTION_TRIGGER] = {"input/select/click"}, [ACTION_MENU] = {"input/menu/click"}},
     {[CONTROL_TRIGGER] = {"Select"}, [CONTROL_MENU] = {"Menu"}}},
    {0},
};

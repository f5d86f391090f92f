/* For wearer.c, which takes the wearer's input, and wearer_view.c, which gives them their picture. */
#pragma once

#include "control/hands/comfort.h"
#include "control/hands/hands.h"
#include "control/hands/menu.h"
#include "control/hands/presence.h"
#include "control/hands/steady.h"
#include "control/wearer/wearer.h"

struct wearer {
    struct stage *stage;
    double frame_s; /* when the last frame began */
    struct hands hands;
    bool is_brushing;
    struct comfort comfort;
    struct presence presence;
    struct gear gear;
    double cursor[3]; /* as the hands last knew it */
    double beckons_until_s;

    struct menu menu;
    json_t *datasets;
    struct job *listing;
    json_t *listed; /* the job's alone while there is one */
    char *news;
    double asked_s, heard_s;

    struct steady steady;
    struct view spectator; /* it has no width while the window is on its own */
    double spectated_s;
    struct panel_face layer_face; /* what the panel's layer holds; it has no items before the first */
    double layer_light;
};

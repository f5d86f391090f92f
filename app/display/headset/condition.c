#include "display/headset/condition.h"

#include "base/clock.h"

/* Runtimes pass through states on their way to others, and tracking flickers. */
static const double LASTS_S = 0.5;

/* Coming and going is told where the cause is known. */
static const struct {
    const char *name, *news;
} STATES[] = {
    [HEADSET_AWAY] = {"away", NULL},
    [HEADSET_CLOSED] = {"closed", NULL},
    [HEADSET_ASLEEP] = {"asleep", "the headset is asleep, or showing something else; the window carries on"},
    [HEADSET_UNFOCUSED] = {"unfocused", "the runtime's own menu has the controllers"},
    [HEADSET_UNTRACKED] = {"untracked", "the headset has lost tracking; the window carries on"},
    [HEADSET_SHOWING] = {"showing", "the headset is back"},
};

static void tell_of_controllers(struct condition *condition, struct events *events)
{
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const char *side = hand ? "right" : "left", *model = condition->models[hand];
        if (model && model != condition->told_models[hand])
            events_notice(events, "the %s controller is on (%s)", side, model);
        else if (!model && condition->told_models[hand])
            events_notice(events, "the %s controller has gone", side);
        condition->told_models[hand] = model;
    }
}

void condition_update(struct condition *condition, enum headset_state state, const struct tracking *tracking,
                      struct events *events)
{
    bool has_changed = state != condition->state;
    for (int hand = 0; hand < HAND_COUNT; hand++) {
        const char *model = tracking ? tracking->controllers[hand].model : NULL;
        has_changed |= model != condition->models[hand];
        condition->models[hand] = model;
    }
    condition->state = state;
    if (has_changed)
        condition->changed_s = clock_now_s();
    if (state < HEADSET_ASLEEP || (state == HEADSET_SHOWING && !condition->has_shown)) {
        condition->has_shown = state == HEADSET_SHOWING;
        condition->told_state = state;
    }
    if (clock_now_s() - condition->changed_s < LASTS_S)
        return;
    if (state != condition->told_state && condition->has_shown)
        events_notice(events, "%s", STATES[state].news);
    condition->told_state = state;
    if (state == HEADSET_SHOWING)
        tell_of_controllers(condition, events);
}

const char *condition_name(const struct condition *condition)
{
    return STATES[condition->state].name;
}

#include "show/timeline.h"

#include "scene/transitions.h"
#include "show/spline.h"
#include "show/translation.h"

static const double SHORTEST_GENTLE_S = 2;
/* Means over an eased move, whose peak is half as much again. */
static const double GENTLE_DEGREES_PER_S = 30, GENTLE_ZOOM_PER_S = 0.7;
/* A picture holds two looks, so a dissolve that is under way is hurried to its end before another starts. */
static const double HURRY_S = 0.4;

static double orbit_angle_deg(const struct orbit *orbit, double time_s)
{
    switch (orbit->kind) {
    case ORBIT_TURN:
        return orbit->degrees * span_eased((struct span){0, orbit->time_s}, time_s);
    case ORBIT_STEADY:
        return orbit->degrees * time_s;
    case ORBIT_SWING:
        return orbit->degrees * sin(2 * M_PI * time_s / orbit->time_s);
    default:
        return 0;
    }
}

static void set_caption(struct scene *scene, const char *text, double opacity)
{
    g_strlcpy(scene->caption, opacity > 0 ? text : "", CAPTION_BYTES);
    scene->caption_opacity = *scene->caption ? opacity : 0;
}

/* The old caption fades out, then the scene's own fades in. */
static void change_caption(struct scene *scene, const char *old, double old_opacity, double fraction)
{
    if (fraction >= 1)
        return;
    if (strcmp(old, scene->caption) == 0)
        scene->caption_opacity = old_opacity + (scene->caption_opacity - old_opacity) * fraction;
    else if (fraction < 0.5)
        set_caption(scene, old, old_opacity * (1 - 2 * fraction));
    else
        scene->caption_opacity *= 2 * fraction - 1;
}

static void add_caption(const struct cue *cue, double time_s, struct scene *scene)
{
    const struct caption *shown = NULL, *before = NULL;
    for (guint i = 0; i < cue->captions->len && g_array_index(cue->captions, struct caption, i).at_s <= time_s; i++) {
        before = shown;
        shown = &g_array_index(cue->captions, struct caption, i);
    }
    set_caption(scene, translation_choose(shown ? shown->text : NULL, scene->language), 1);
    if (shown && shown->at_s > 0 && time_s < shown->at_s + CAPTION_CHANGE_S)
        change_caption(scene, translation_choose(before ? before->text : NULL, scene->language), 1,
                       (time_s - shown->at_s) / CAPTION_CHANGE_S);
}

static struct scene scene_on_path(const struct cue *cue, double time_s)
{
    return spline_scene((const struct waypoint *)cue->path->data, (int)cue->path->len, time_s);
}

struct scene timeline_cue_scene(const struct cue *cue, double time_s, const struct scene *site)
{
    struct scene scene = scene_on_path(cue, time_s);
    scene.camera.azimuth_deg += orbit_angle_deg(&cue->orbit, time_s);
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting->flags & SETTING_OF_SITE)
            setting_copy(setting, site, &scene);
    scene.look.data.revision = site->look.data.revision;
    add_caption(cue, time_s, &scene);
    return scene;
}

struct scene timeline_cue_end(const struct cue *cue)
{
    struct scene scene = scene_on_path(cue, cue->duration_s);
    if (cue->orbit.kind != ORBIT_SWING)
        scene.camera.azimuth_deg += orbit_angle_deg(&cue->orbit, cue->duration_s);
    return scene;
}

struct departure departure_toward(const struct scene *scene, const struct scene *goal)
{
    struct departure departure = {.scene = *scene};
    struct camera *from = &departure.scene.camera;
    const struct camera *to = &goal->camera;
    double turn_deg = remainder(from->azimuth_deg - to->azimuth_deg, 360);
    double roll_deg = remainder(from->roll_deg - to->roll_deg, 360);
    from->azimuth_deg = to->azimuth_deg + turn_deg;
    from->roll_deg = to->roll_deg + roll_deg;
    double angle_deg = hypot(hypot(turn_deg, roll_deg), from->elevation_deg - to->elevation_deg);
    double zoom = fabs(log(from->distance / to->distance));
    departure.duration_s = fmax(SHORTEST_GENTLE_S, fmax(angle_deg / GENTLE_DEGREES_PER_S, zoom / GENTLE_ZOOM_PER_S));
    return departure;
}

/* A look glides only if all of it can. Otherwise both stay as they are, and are prepared just once. */
static void blend_look(const struct scene *from, const struct scene *goal, double fraction, struct scene *scene)
{
    bool glides = data_key_equal(&from->look.data, &goal->look.data);
    for (const struct setting *setting = settings; glides && setting->name; setting++)
        if (setting_is_of_look(setting) && !setting_equal(setting, from, goal))
            glides = setting_blend(setting, from, goal, fraction, scene);
    if (glides)
        return;
    scene->look = goal->look;
    scene->previous = from->look;
    scene->previous_mix = 1 - fraction;
}

static struct scene blend_directly(const struct scene *from, const struct scene *goal, struct span span, double now_s)
{
    struct scene scene = *goal;
    double fraction = span_eased(span, now_s);
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (setting->flags & SETTING_OF_SITE || setting_is_of_look(setting))
            continue;
        if (!setting_blend(setting, from, goal, fraction, &scene) && fraction < 0.5)
            setting_copy(setting, from, &scene);
    }
    double hurry_s = from->previous_mix > 0 ? fmin(HURRY_S, span.duration_s / 2) : 0;
    if (now_s < hurry_s) {
        scene.look = from->look;
        scene.previous = from->previous;
        scene.previous_mix = from->previous_mix * (1 - now_s / hurry_s);
    } else {
        blend_look(from, goal, span_eased((struct span){hurry_s, span.duration_s - hurry_s}, now_s), &scene);
    }
    change_caption(&scene, from->caption, from->caption_opacity, now_s / fmin(CAPTION_CHANGE_S, span.duration_s));
    return scene;
}

static struct scene blend_via_black(const struct scene *from, const struct scene *goal, double half_s, double now_s)
{
    struct scene scene = now_s < half_s ? *from : *goal;
    for (const struct setting *setting = settings; setting->name; setting++)
        if (setting->flags & SETTING_OF_SITE && !setting_is_of_look(setting))
            setting_copy(setting, goal, &scene);
    scene.brightness *= span_eased((struct span){0, half_s}, fabs(now_s - half_s));
    return scene;
}

struct scene departure_blend(const struct departure *departure, const struct scene *goal, double elapsed_s)
{
    if (elapsed_s >= departure->duration_s)
        return *goal;
    struct scene from = departure->scene;
    from.camera.azimuth_deg += orbit_angle_deg(&departure->orbit, departure->orbit_s + elapsed_s) -
                               orbit_angle_deg(&departure->orbit, departure->orbit_s);
    return departure->is_via_black ? blend_via_black(&from, goal, departure->duration_s / 2, elapsed_s)
                                   : blend_directly(&from, goal, (struct span){0, departure->duration_s}, elapsed_s);
}

struct departure timeline_departure(const struct show *show, int number, const struct scene *site)
{
    if (number == 1)
        return (struct departure){0};
    const struct cue *before = show_cue(show, number - 1), *cue = show_cue(show, number);
    struct scene from = timeline_cue_scene(before, before->duration_s, site), goal = timeline_cue_scene(cue, 0, site);
    struct departure departure = departure_toward(&from, &goal);
    departure.orbit = before->orbit;
    departure.orbit_s = before->duration_s;
    departure.duration_s = cue->transition_s;
    departure.is_via_black = cue->is_via_black;
    return departure;
}

struct scene timeline_scene(const struct show *show, int number, double time_s, const struct scene *site)
{
    struct departure departure = timeline_departure(show, number, site);
    struct scene goal = timeline_cue_scene(show_cue(show, number), time_s, site);
    return departure_blend(&departure, &goal, time_s);
}

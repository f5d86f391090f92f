#include "control/wearer/wearer_state.h"
#include "display/headset/headset.h"
#include "render/overlay/overlay.h"
#include "render/visor.h"

void wearer_describe(const struct wearer *wearer, const struct display_frame *frame, struct picture_desc *desc)
{
    memcpy(desc->views, frame->eyes, sizeof desc->views);
    desc->view_count = 2;
    desc->is_in_headset = true;
    desc->gear = &wearer->gear;
    desc->scene.camera = placing_camera(&desc->scene.camera, &wearer->comfort.placement);
}

const struct view *wearer_spectator_view(const struct wearer *wearer)
{
    return wearer->spectator.width ? &wearer->spectator : NULL;
}

static bool spectate(struct wearer *wearer, const struct picture *picture, const struct display_frame *frame,
                     struct error *err)
{
    double step_s = wearer->spectator.width ? wearer->frame_s - wearer->spectated_s : INFINITY;
    wearer->spectated_s = wearer->frame_s;
    wearer->spectator =
        steady_follow(&wearer->steady, &frame->eyes[0], step_s, frame->screens->width, frame->screens->height);
    return visor_spectate(picture, &frame->eye_targets[0], &wearer->spectator, frame->screens, err);
}

/* The layer is drawn again only when it changes. Returns whether it is shown. */
static bool show_panel_layer(struct wearer *wearer, const struct picture *picture, double light)
{
    struct headset *headset = display_headset(wearer->stage->presenter->display);
    const struct gear *gear = &wearer->gear;
    if (light != wearer->layer_light || memcmp(&gear->face, &wearer->layer_face, sizeof gear->face) != 0) {
        struct target target = headset_redraw_panel(headset);
        struct error ignored; /* the picture has the panel too */
        if (!target.width || !overlay_draw_panel(picture, &target, light, &ignored))
            return false;
        wearer->layer_face = gear->face;
        wearer->layer_light = light;
    }
    headset_show_panel(headset, &gear->panel, PANEL_SIDE_M);
    return true;
}

bool wearer_show(struct wearer *wearer, const struct picture *picture, const struct display_frame *frame, double light,
                 struct error *err)
{
    bool ok = true;
    light *= 1 - wearer->comfort.darkness;
    for (int eye = 0; eye < 2; eye++) {
        if (picture)
            ok = output_eye(picture, eye, &frame->eye_targets[eye], light, err) && ok;
        else
            target_clear(&frame->eye_targets[eye]);
        if (frame->depth_targets[eye].width)
            ok = visor_write_depth(picture, eye, &frame->depth_targets[eye], err) && ok;
    }
    if (!picture) {
        if (frame->screens->width)
            target_clear(frame->screens);
        return ok;
    }
    /* Before the eyes' pictures are narrowed or holed. */
    if (frame->screens->width)
        ok = spectate(wearer, picture, frame, err) && ok;
    double narrowing = wearer->comfort.narrowing;
    bool has_layer = wearer->gear.has_panel && frame->has_panel_layer && show_panel_layer(wearer, picture, light);
    for (int eye = 0; eye < 2; eye++)
        ok = visor_finish(picture, eye, &frame->eye_targets[eye], narrowing, has_layer, err) && ok;
    return ok;
}

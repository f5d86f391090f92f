#include "display/headset/frame.h"

#include "display/headset/pose.h"

#include <string.h>

static struct view eye_view(const XrView *view, const struct target *target)
{
    return (struct view){
        .projection = PROJECTION_PERSPECTIVE,
        .eye = pose_transform(view->pose),
        .left = tanf(view->fov.angleLeft),
        .right = tanf(view->fov.angleRight),
        .bottom = tanf(view->fov.angleDown),
        .top = tanf(view->fov.angleUp),
        .width = target->width,
        .height = target->height,
    };
}

/* Without a valid pose there are no eyes: a picture that does not follow the head is worse than none. */
static bool locate_eyes(struct headset_frame *frame, const struct session *session, struct error *err)
{
    const XrViewStateFlags valid = XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT;
    XrViewLocateInfo info = {.type = XR_TYPE_VIEW_LOCATE_INFO,
                             .viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO,
                             .displayTime = frame->display_time,
                             .space = session->room.space};
    XrViewState state = {.type = XR_TYPE_VIEW_STATE};
    uint32_t count;
    for (int eye = 0; eye < EYE_COUNT; eye++)
        frame->views[eye] = (XrView){.type = XR_TYPE_VIEW};
    if (!BINDING_CALL(session->binding, err, xrLocateViews, session->handle, &info, &state, EYE_COUNT, &count,
                      frame->views))
        return false;
    frame->has_eyes = (state.viewStateFlags & valid) == valid;
    return true;
}

static bool acquire_eyes(struct headset_frame *frame, struct session *session, struct display_frame *out,
                         struct error *err)
{
    for (int eye = 0; eye < EYE_COUNT && frame->has_eyes; eye++) {
        if (!swapchain_acquire(session->swapchains[eye], &out->eye_targets[eye], err))
            return false;
        out->eyes[eye] = eye_view(&frame->views[eye], &out->eye_targets[eye]);
        hidden_area_apply(&session->hidden[eye], session->runtime, session->binding, session->handle, eye,
                          &out->eyes[eye]);
        frame->has_eyes = out->eye_targets[eye].width > 0;
    }
    return true;
}

static bool acquire_depths(struct headset_frame *frame, const struct session *session, struct display_frame *out,
                           struct error *err)
{
    struct target targets[EYE_COUNT];
    frame->has_depths = frame->has_eyes && session->depths[0] && session->depths[1];
    for (int eye = 0; eye < EYE_COUNT && frame->has_depths; eye++) {
        if (!swapchain_acquire(session->depths[eye], &targets[eye], err))
            return false;
        frame->has_depths = targets[eye].width > 0;
    }
    if (frame->has_depths)
        memcpy(out->depth_targets, targets, sizeof targets);
    return true;
}

static bool track(struct session *session, XrTime time, struct tracking *tracking, struct error *err)
{
    /* Runtimes with no sensor to report hide the session, or stop it, when the headset comes off. */
    tracking->wearing = session_is_visible(session) || session->sensed == WEARING_YES ? session->sensed : WEARING_NO;
    bool ok = room_update(&session->room, time, tracking, err) &&
              controllers_read(&session->controllers, session->room.space, time, tracking->controllers, err);
    binding_restore(session->binding);
    return ok;
}

bool headset_frame_begin(struct headset_frame *frame, struct session *session, struct display_frame *out,
                         struct error *err)
{
    XrFrameWaitInfo wait = {.type = XR_TYPE_FRAME_WAIT_INFO};
    XrFrameBeginInfo begin = {.type = XR_TYPE_FRAME_BEGIN_INFO};
    XrFrameState state = {.type = XR_TYPE_FRAME_STATE};
    if (!BINDING_CALL(session->binding, err, xrWaitFrame, session->handle, &wait, &state) ||
        !BINDING_CALL(session->binding, err, xrBeginFrame, session->handle, &begin))
        return false;
    *frame = (struct headset_frame){.display_time = state.predictedDisplayTime};
    if (!track(session, frame->display_time, &out->tracking, err))
        return false;
    if (state.shouldRender && !(locate_eyes(frame, session, err) && acquire_eyes(frame, session, out, err) &&
                                acquire_depths(frame, session, out, err)))
        return false;
    frame->is_open = out->is_paced = true;
    out->has_eyes = frame->has_eyes;
    out->has_panel_layer = frame->has_eyes && session->panel;
    if (state.predictedDisplayPeriod > 0)
        out->period_s = (double)state.predictedDisplayPeriod * 1e-9;
    return true;
}

static bool release_images(const struct headset_frame *frame, const struct session *session, struct error *err)
{
    for (int eye = 0; eye < EYE_COUNT && frame->has_eyes; eye++)
        if (!swapchain_release(session->swapchains[eye], err) ||
            (frame->has_depths && !swapchain_release(session->depths[eye], err)))
            return false;
    return !frame->has_redrawn_panel || swapchain_release(session->panel, err);
}

static void describe_eye(const struct headset_frame *frame, const struct session *session, int eye,
                         XrCompositionLayerProjectionView *view, XrCompositionLayerDepthInfoKHR *depth)
{
    *view = (XrCompositionLayerProjectionView){.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                               .next = frame->has_depths ? depth : NULL,
                                               .pose = frame->views[eye].pose,
                                               .fov = frame->views[eye].fov,
                                               .subImage = swapchain_image(session->swapchains[eye])};
    if (frame->has_depths)
        *depth = (XrCompositionLayerDepthInfoKHR){.type = XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
                                                  .subImage = swapchain_image(session->depths[eye]),
                                                  .maxDepth = 1,
                                                  .nearZ = (float)DEPTH_NEAR_M,
                                                  .farZ = (float)DEPTH_FAR_M};
}

bool headset_frame_end(struct headset_frame *frame, const struct session *session, struct error *err)
{
    frame->is_open = false;
    XrCompositionLayerProjectionView views[EYE_COUNT];
    XrCompositionLayerDepthInfoKHR depths[EYE_COUNT];
    for (int eye = 0; eye < EYE_COUNT; eye++)
        describe_eye(frame, session, eye, &views[eye], &depths[eye]);
    XrCompositionLayerProjection picture = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                            .space = session->room.space,
                                            .viewCount = EYE_COUNT,
                                            .views = views};
    XrCompositionLayerQuad panel = {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
                                    .space = session->room.space,
                                    .pose = frame->panel_pose,
                                    .size = {frame->panel_side_m, frame->panel_side_m}};
    const XrCompositionLayerBaseHeader *layers[2];
    XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                           .displayTime = frame->display_time,
                           .environmentBlendMode = session->runtime->blend_mode,
                           .layers = frame->has_eyes ? layers : NULL};
    if (frame->panel_side_m > 0) {
        panel.subImage = swapchain_image(session->panel);
        picture.layerFlags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT;
        layers[info.layerCount++] = (const XrCompositionLayerBaseHeader *)&panel;
    }
    if (frame->has_eyes)
        layers[info.layerCount++] = (const XrCompositionLayerBaseHeader *)&picture;
    return release_images(frame, session, err) &&
           BINDING_CALL(session->binding, err, xrEndFrame, session->handle, &info);
}

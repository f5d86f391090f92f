#include "display/headset/frame.h"

static struct view eye_view(const XrView *view, const struct target *target)
{
    XrQuaternionf turn = view->pose.orientation;
    XrVector3f at = view->pose.position;
    return (struct view){
        .projection = PROJECTION_PERSPECTIVE,
        .eye = transform_pose((double[]){turn.x, turn.y, turn.z, turn.w}, vec3_of(at.x, at.y, at.z)),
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
                             .space = session->room};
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
    if (state.shouldRender && !(locate_eyes(frame, session, err) && acquire_eyes(frame, session, out, err)))
        return false;
    frame->is_open = out->is_paced = true;
    out->has_eyes = frame->has_eyes;
    if (state.predictedDisplayPeriod > 0)
        out->period_s = (double)state.predictedDisplayPeriod * 1e-9;
    return true;
}

bool headset_frame_end(struct headset_frame *frame, const struct session *session, struct error *err)
{
    frame->is_open = false;
    XrCompositionLayerProjectionView views[EYE_COUNT];
    for (int eye = 0; eye < EYE_COUNT && frame->has_eyes; eye++) {
        views[eye] = (XrCompositionLayerProjectionView){.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                                                        .pose = frame->views[eye].pose,
                                                        .fov = frame->views[eye].fov};
        if (!swapchain_release(session->swapchains[eye], &views[eye].subImage, err))
            return false;
    }
    XrCompositionLayerProjection picture = {
        .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION, .space = session->room, .viewCount = EYE_COUNT, .views = views};
    const XrCompositionLayerBaseHeader *layers[] = {(const XrCompositionLayerBaseHeader *)&picture};
    XrFrameEndInfo info = {.type = XR_TYPE_FRAME_END_INFO,
                           .displayTime = frame->display_time,
                           .environmentBlendMode = session->runtime->blend_mode,
                           .layerCount = frame->has_eyes ? 1 : 0,
                           .layers = frame->has_eyes ? layers : NULL};
    return BINDING_CALL(session->binding, err, xrEndFrame, session->handle, &info);
}

#include "venue/channel.h"

#include "scene/camera.h"
#include "venue/staging.h"
#include "venue/warp.h"

/* Around a tile's view, for interpolation. */
enum { MARGIN_PIXELS = 2 };

struct channel channel_in_whole(struct venue *venue, int index, int width, int height)
{
    struct rectangle place = venue_place(venue, index, width, height);
    return (struct channel){
        .venue = venue, .index = index, .width = rectangle_width(place), .height = rectangle_height(place)};
}

const struct output *channel_output(const struct channel *channel)
{
    static const struct output plain;
    return channel->venue ? &channel->venue->outputs[channel->index] : &plain;
}

enum stereo channel_stereo(const struct channel *channel, const struct scene *scene)
{
    return scene->stereo == STEREO_VENUE ? channel_output(channel)->stereo : scene->stereo;
}

int channel_side(const struct channel *channel, const struct scene *scene, int index)
{
    enum stereo stereo = channel_stereo(channel, scene);
    int side = stereo == STEREO_OFF ? 0 : stereo == STEREO_RIGHT || index == 1 ? 1 : -1;
    return scene->stereo_swap == TOGGLE_ON ? -side : side;
}

/* One eye's picture in square pixels: for a mesh, the master. */
static void find_shape(const struct channel *channel, const struct scene *scene, int shape[2])
{
    const struct output *output = channel_output(channel);
    stereo_eye_shape(channel_stereo(channel, scene), channel->width, channel->height, shape);
    if (output->kind == OUTPUT_MESH)
        shape[0] = shape[1] = staging_front_rows(channel->venue, output, shape);
}

static struct view whole_view(const struct channel *channel, const struct scene *scene, int side)
{
    int shape[2];
    find_shape(channel, scene, shape);
    return channel->venue ? staging_view(channel->venue, channel_output(channel), scene, side, shape)
                          : camera_view(scene, side, shape[0], shape[1]);
}

/* From a span of the output's pixels to the span of an eye's picture, from 0 to 1, that either eye needs of it. */
static void span_in_eye(int pixels, int eye_pixels, bool is_mirrored, double *low, double *high)
{
    double from = is_mirrored ? pixels - *high : *low, to = is_mirrored ? pixels - *low : *high;
    double second = pixels - eye_pixels;
    bool straddles = second > 0 && from < second && to > second;
    *low = straddles ? 0 : (from - (from >= second ? second : 0)) / eye_pixels;
    *high = straddles ? 1 : (to - (from >= second ? second : 0)) / eye_pixels;
}

static struct view cut_to_tile(const struct channel *channel, enum stereo stereo, const struct view *view)
{
    const struct output *output = channel_output(channel);
    struct rectangle tile =
        rectangle_pixels(channel->tile) > 0 ? channel->tile : (struct rectangle){0, 0, channel->width, channel->height};
    const int pixels[] = {channel->width, channel->height}, whole[] = {view->width, view->height};
    double low[] = {tile.x, tile.y}, high[] = {tile.right, tile.top};
    int area[2], start[2], size[2];
    stereo_eye_area(stereo, channel->width, channel->height, area);
    for (int axis = 0; axis < 2; axis++)
        span_in_eye(pixels[axis], area[axis], output->mirrors[axis], &low[axis], &high[axis]);
    if (output->kind == OUTPUT_MESH)
        warp_follow_area(output->warp, low, high);
    for (int axis = 0; axis < 2; axis++) {
        int first = (int)floor(low[axis] * whole[axis]) - MARGIN_PIXELS,
            end = (int)ceil(high[axis] * whole[axis]) + MARGIN_PIXELS;
        start[axis] = CLAMP(first, 0, whole[axis] - 1);
        size[axis] = CLAMP(end, start[axis] + 1, whole[axis]) - start[axis];
    }
    return size[0] == whole[0] && size[1] == whole[1] ? *view : view_part(view, start[0], start[1], size[0], size[1]);
}

struct view channel_view(const struct channel *channel, const struct scene *scene, int side)
{
    enum stereo stereo = channel_stereo(channel, scene);
    struct view view = whole_view(channel, scene, side);
    int pixels[] = {view.width, view.height};
    if (channel_output(channel)->kind != OUTPUT_MESH)
        stereo_eye_pixels(stereo, channel->width, channel->height, pixels);
    view.width = pixels[0] * channel_samples(channel);
    view.height = pixels[1] * channel_samples(channel);
    return cut_to_tile(channel, stereo, &view);
}

int channel_views(const struct channel *channel, const struct scene *scene, struct view views[2])
{
    int count = stereo_eye_count(channel_stereo(channel, scene));
    for (int i = 0; i < count; i++)
        views[i] = channel_view(channel, scene, channel_side(channel, scene, i));
    return count;
}

struct view channel_front_view(const struct channel *channel, const struct scene *scene, int side)
{
    const struct output *output = channel_output(channel);
    if (!channel->venue || (output->kind != OUTPUT_SCREEN && output->kind != OUTPUT_FRUSTUM))
        return whole_view(channel, scene, side);
    int shape[2];
    find_shape(channel, scene, shape);
    return staging_front_view(channel->venue, scene, side, staging_front_rows(channel->venue, output, shape));
}

bool channels_are_curved(struct venue *venue, const struct scene *scene)
{
    if (!venue)
        return projection_is_curved(scene->camera.projection);
    return venue->outputs[0].kind != OUTPUT_SCREEN && venue->outputs[0].kind != OUTPUT_FRUSTUM;
}

bool channels_need_quad_buffer(struct venue *venue, const struct scene *scene)
{
    for (int i = 0; i < venue_output_count(venue); i++)
        if (channel_stereo(&(struct channel){.venue = venue, .index = i}, scene) == STEREO_QUAD_BUFFER)
            return true;
    return false;
}

#include "render/still.h"

#include "review/sources.h"
#include "scene/cursor.h"

enum { TILE_SIDE = 4096 };

static struct rectangle tile_at(const struct channel *channel, int x, int y)
{
    int side = TILE_SIDE / channel_samples(channel);
    return (struct rectangle){x, y, MIN(x + side, channel->width), MIN(y + side, channel->height)};
}

/* After the last output, it has no width. */
static struct channel first_tile(const struct still *still, int index)
{
    if (index == venue_output_count(still->venue))
        return (struct channel){0};
    struct channel channel = channel_in_whole(still->venue, index, still->width, still->height);
    channel.samples = still->samples;
    channel.tile = tile_at(&channel, 0, 0);
    return channel;
}

static struct channel next_tile(const struct still *still, struct channel channel)
{
    if (channel.tile.right < channel.width)
        channel.tile = tile_at(&channel, channel.tile.right, channel.tile.y);
    else if (channel.tile.top < channel.height)
        channel.tile = tile_at(&channel, 0, channel.tile.top);
    else
        return first_tile(still, channel.index + 1);
    return channel;
}

/* A mask's own sources are marked only once one of them is in hand. */
static void take_review(struct still *still, const struct still_desc *desc)
{
    still->tally = tally_ref(desc->tally);
    bool is_wanted = !still->tally && (desc->content->catalogue || *desc->scene->source);
    struct catalogue *catalogue = is_wanted ? sources_present(desc->content) : NULL;
    if (catalogue)
        still->tally = tally_create(catalogue);
    catalogue_unref(catalogue);
    if (still->tally && desc->scene->card == TOGGLE_ON)
        still->card = card_is_of_scene(desc->card, desc->scene, still->tally->catalogue)
                          ? card_ref(desc->card)
                          : card_of_scene(desc->scene, desc->content, still->tally->catalogue);
}

struct still *still_create(struct renderer *renderer, const struct still_desc *desc)
{
    struct still *still = g_new0(struct still, 1);
    still->scene = *desc->scene;
    still->band_work = desc->band_work;
    still->width = desc->width;
    still->height = desc->height;
    still->venue = venue_ref(desc->venue);
    still->samples = desc->samples;
    still->is_deep = desc->is_deep;
    still->picture = picture_create(renderer);
    still->channel = first_tile(still, 0);
    still->pixels = g_malloc0((size_t)desc->width * (size_t)desc->height * still_pixel_bytes(still));
    struct subject_desc subject = subject_describe(desc->scene, desc->content, desc->venue);
    still->subject = subject_create(renderer, &subject);
    if (desc->previous_content && desc->scene->previous_mix > 0) {
        struct scene before = *desc->scene;
        before.look = before.previous;
        subject = subject_describe(&before, desc->previous_content, desc->venue);
        still->previous = subject_create(renderer, &subject);
    }
    struct cube *cube = desc->content->layers[ROLE_FIRST]->cube;
    int voxel[3];
    if (desc->scene->overlay == OVERLAY_ON && cursor_voxel(desc->scene->cursor, cube, voxel))
        still->profile = profile_start(cube, voxel[0], voxel[1]);
    if (desc->scene->overlay != OVERLAY_OFF)
        take_review(still, desc);
    return still;
}

void still_destroy(struct still *still)
{
    if (!still)
        return;
    picture_destroy(still->picture);
    subject_release(still->subject);
    subject_release(still->previous);
    profile_release(still->profile);
    card_release(still->card);
    tally_release(still->tally);
    venue_unref(still->venue);
    g_free(still->pixels);
    g_free(still);
}

static void copy_tile(struct still *still, GLuint texture)
{
    struct rectangle place = venue_place(still->venue, still->channel.index, still->width, still->height);
    struct rectangle tile = rectangle_moved(still->channel.tile, place.x, place.y);
    size_t row_bytes = still_pixel_bytes(still) * (size_t)rectangle_width(tile),
           bytes = row_bytes * (size_t)rectangle_height(tile);
    g_autofree uint8_t *rows = g_malloc(bytes);
    glGetTextureImage(texture, 0, GL_RGB, still->is_deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, (GLsizei)bytes, rows);
    for (int y = tile.y; y < tile.top; y++)
        memcpy(still->pixels + still_pixel_bytes(still) * ((size_t)y * (size_t)still->width + (size_t)tile.x),
               rows + (size_t)(y - tile.y) * row_bytes, row_bytes);
}

static bool read_tile(struct still *still, struct error *err)
{
    struct rectangle tile = still->channel.tile;
    struct own_target own = {
        .target = {.width = rectangle_width(tile), .height = rectangle_height(tile), .is_deep = still->is_deep}};
    bool ok =
        own_target_create(&own, err) && output_picture(still->picture, &own.target, scene_light(&still->scene), err);
    if (ok)
        copy_tile(still, own.texture);
    own_target_clear(&own);
    return ok;
}

enum step still_advance(void *pointer, struct error *err)
{
    struct still *still = pointer;
    STEP_THROUGH(subject_advance(still->subject, err));
    if (still->previous)
        STEP_THROUGH(subject_advance(still->previous, err));
    if (!still->channel.width)
        return STEP_DONE;
    if ((still->profile && !profile_is_done(still->profile)) || (still->card && !card_is_done(still->card)))
        return STEP_WAITING;
    if (!still->is_drawing) {
        struct picture_desc desc = picture_describe(&still->scene, &still->channel);
        desc.subject = still->subject;
        desc.previous = still->previous;
        desc.band_work = still->band_work;
        desc.profile = still->profile;
        desc.card = still->card;
        desc.tally = still->tally;
        picture_start(still->picture, &desc);
        still->is_drawing = true;
    }
    STEP_THROUGH(picture_advance(still->picture, err));
    if (!read_tile(still, err))
        return STEP_FAILED;
    still->is_drawing = false;
    still->channel = next_tile(still, still->channel);
    return STEP_WORKED;
}

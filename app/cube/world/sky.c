#include "cube/world/sky.h"

#include "cube/fits/cards.h"

#include <wcs.h>
#include <wcsfix.h>
#include <wcshdr.h>

enum { BATCH = 256 };

struct sky {
    struct sky_frame frame;
    GString *cards;
    double reference[2]; /* CRPIX as the cards have it */
    struct wcsprm *wcs;
    int wcs_count;
    GMutex *lock; /* wcslib writes to its structs even while it converts */
};

static void clear(void *data)
{
    struct sky *sky = data;
    if (sky->wcs)
        wcsvfree(&sky->wcs_count, &sky->wcs);
    if (sky->cards)
        g_string_free(sky->cards, true);
    g_mutex_clear(sky->lock);
    g_free(sky->lock);
}

struct sky *sky_ref(struct sky *sky)
{
    return sky ? g_atomic_rc_box_acquire(sky) : NULL;
}

void sky_unref(struct sky *sky)
{
    if (sky)
        g_atomic_rc_box_release_full(sky, clear);
}

static bool set_up(struct sky *sky, const int shape[3], struct error *err)
{
    g_autofree char *cards = g_strdup(sky->cards->str);
    int rejected;
    if (wcspih(cards, (int)sky->cards->len / CARD_BYTES, WCSHDR_all, 0, &rejected, &sky->wcs_count, &sky->wcs) != 0 ||
        sky->wcs_count < 1)
        return error_set(err, "the header cannot be parsed");
    memcpy(sky->reference, sky->wcs->crpix, sizeof sky->reference);
    celfix(sky->wcs);
    cylfix(shape, sky->wcs);
    int status = wcsset(sky->wcs);
    if (status != 0)
        return error_set(err, "wcslib reports '%s'", wcs_errmsg[status]);
    return (sky->wcs->naxis == 2 && sky->wcs->lng == 0 && sky->wcs->lat == 1) ||
           error_set(err, "the axes are not a longitude and a latitude");
}

struct sky *sky_read(struct cube *cube, const struct world_source *source, struct error *err)
{
    struct sky *sky = g_atomic_rc_box_new0(struct sky);
    sky->lock = g_new(GMutex, 1);
    g_mutex_init(sky->lock);
    sky->cards = sky_repair_header(cube, source, &sky->frame, err);
    if (sky->cards && set_up(sky, cube->shape, err))
        return sky;
    sky_unref(sky);
    return NULL;
}

const struct sky_frame *sky_frame(const struct sky *sky)
{
    return &sky->frame;
}

const char *sky_cards(const struct sky *sky)
{
    return sky->cards->str;
}

void sky_add_cards(const struct sky *sky, const int start[2], GString *cards)
{
    for (const char *card = sky->cards->str; *card; card += CARD_BYTES)
        if (!g_str_has_prefix(card, "CRPIX"))
            g_string_append_len(cards, card, CARD_BYTES);
    for (int axis = 0; axis < 2; axis++)
        card_number(cards, header_key("CRPIX%d", axis + 1).text, sky->reference[axis] - start[axis]);
}

double sky_pixel_aspect(const struct sky *sky)
{
    const double *pc = sky->wcs->pc, *cdelt = sky->wcs->cdelt;
    return hypot(cdelt[0] * pc[1], cdelt[1] * pc[3]) / hypot(cdelt[0] * pc[0], cdelt[1] * pc[2]);
}

double sky_pixel_area_deg2(const struct sky *sky)
{
    const double *pc = sky->wcs->pc, *cdelt = sky->wcs->cdelt;
    return fabs(cdelt[0] * cdelt[1] * (pc[0] * pc[3] - pc[1] * pc[2]));
}

static void convert_batch(const struct sky *sky, bool to_pixels, int count, double (*pairs)[2])
{
    double in[BATCH][2], plane[BATCH][2], phi[BATCH], theta[BATCH];
    int invalid[BATCH] = {0};
    bool known[BATCH];
    for (int i = 0; i < count; i++) {
        known[i] = isfinite(pairs[i][0]) && isfinite(pairs[i][1]);
        for (int axis = 0; axis < 2; axis++)
            in[i][axis] = known[i] ? pairs[i][axis] + !to_pixels : 0;
    }
    g_mutex_lock(sky->lock);
    int status = to_pixels ? wcss2p(sky->wcs, count, 2, in[0], phi, theta, plane[0], pairs[0], invalid)
                           : wcsp2s(sky->wcs, count, 2, in[0], plane[0], phi, theta, pairs[0], invalid);
    g_mutex_unlock(sky->lock);
    bool converted = status == 0 || status == WCSERR_BAD_PIX || status == WCSERR_BAD_WORLD;
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++)
            pairs[i][axis] = converted && known[i] && !invalid[i] ? pairs[i][axis] - to_pixels : NAN;
}

void sky_from_pixels(const struct sky *sky, size_t count, double (*pairs)[2])
{
    for (size_t done = 0; done < count; done += BATCH)
        convert_batch(sky, false, (int)MIN(BATCH, count - done), pairs + done);
}

void sky_to_pixels(const struct sky *sky, size_t count, double (*pairs)[2])
{
    for (size_t done = 0; done < count; done += BATCH)
        convert_batch(sky, true, (int)MIN(BATCH, count - done), pairs + done);
}

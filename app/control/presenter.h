/* Keeps a display showing the scene. While a new look is being prepared, the last one stays up and follows the camera.
 */
#pragma once

#include "display/display.h"
#include "render/canvas.h"
#include "render/governor.h"
#include "render/still.h"

/* A look, and the one that it is dissolving from, if any. */
struct looks {
    struct subject *subject, *previous;
};

struct presenter {
    struct renderer *renderer;
    struct display *display;
    struct ensemble *ensemble;     /* control/ensemble/ensemble.h; NULL outside a cluster */
    struct looks shown, preparing; /* nothing is shown until the first dataset is ready */

    struct wearer *wearer;   /* control/wearer/wearer.h; the stage, where there is one, lends it */
    struct profile *profile; /* control/reports/reading.c keeps it */
    /* Whoever runs the review keeps these two, and either may be NULL. The card is done. */
    struct card *card;
    struct tally *tally;

    uint64_t frame; /* presented so far */
    double fps;
    struct governor governor;
    double period_s; /* the frame time to hold */
    int size[2];     /* of the window, the image or the venue's whole picture */
    bool is_idle;
    bool is_in_headset;

    struct canvas canvas;
    struct scene drawn; /* what it shows */
    bool has_picture;
    double dimmer;         /* with which it was last shown */
    struct canvas refined; /* the exact picture, which replaces a coarse one while nothing moves */
    enum { REFINING_NOT, REFINING, REFINED, REFINING_FAILED } refining;
    double drawn_s;
    double black_s; /* when the last frame of a blackout was presented */
    double presented_s, counted_s;
    uint64_t counted_frame;
};

struct presenter *presenter_create(struct renderer *renderer, struct display *display);
void presenter_destroy(struct presenter *presenter);

/* That of the first output, while it has one. */
static inline const struct picture *presenter_picture(const struct presenter *presenter)
{
    return presenter->canvas.pictures[0];
}

/* What this display needs in order to show the scene's look. */
struct subject_desc presenter_subject_desc(const struct presenter *presenter, const struct scene *scene,
                                           struct content *content);

/* Works toward showing the scene's look, until the deadline. After a failure it goes on showing the last look. */
enum step presenter_prepare(struct presenter *presenter, const struct scene *scene, struct content *content,
                            struct content *previous_content, double deadline_s, struct error *err);

/* For a rank that follows: shows subjects that are ready. Either may be NULL. */
void presenter_show(struct presenter *presenter, struct subject *subject, struct subject *previous);

/* Works toward the exact picture of a scene that is still, until the deadline. */
enum step presenter_refine(struct presenter *presenter, const struct scene *scene, double deadline_s,
                           struct error *err);
/* Puts that picture on display, if it is done. Outside a cluster, presenter_refine does so itself. */
void presenter_take_refined(struct presenter *presenter);
/* Whether the picture on display is the exact one. */
bool presenter_is_exact(const struct presenter *presenter);
/* How much to draw in one slice between frames. */
double presenter_band_work(const struct presenter *presenter);

/* How long the loop may sleep before the next frame is due. */
double presenter_wait_s(const struct presenter *presenter, const struct scene *scene);
/* Presents a frame if one is due. A headset's hands may edit the scene on the way. */
bool presenter_frame(struct presenter *presenter, const struct scene *scene, struct error *err);

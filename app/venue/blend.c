/* Projectors are compared by direction: from the viewer for screens, and from the centre for a dome. */
#include "venue/blend.h"

#include "base/job.h"
#include "venue/warp.h"

/* Of the search for the brightest black, in nodes of a warp. */
enum { SEARCH_STRIDE = 3 };

/* Screens that share an edge in the file share it here too, whatever the rounding. */
static const double EDGE = 1e-6;

/* Of a master's side: a mesh may reach this much past what its own picture shows. */
static const double REACH_MARGIN = 0.01;

struct projector {
    const struct output *output;
    const struct warp *inverse;
    /* Without a mesh: from (x, y, 1), for a place in the picture, to its direction, and back. */
    struct transform to_direction, to_place;
};

struct rig {
    const struct venue *venue;
    struct projector projectors[VENUE_MOST_OUTPUTS];
    const struct projector *own; /* whose warp is being made */
    double brightest_black;
    bool has_meshes, has_flat_views;
};

static struct projector projector_of(const struct venue *venue, const struct output *output, const struct warp *inverse)
{
    struct projector projector = {.output = output, .inverse = inverse};
    if (output->kind != OUTPUT_SCREEN && output->kind != OUTPUT_FRUSTUM)
        return projector;
    struct view view = output->kind == OUTPUT_SCREEN ? screen_view(&output->screen, venue->viewer) : output->frustum;
    projector.to_direction = (struct transform){.axis = {
                                                    vec3_scale(view.eye.axis[0], view.right - view.left),
                                                    vec3_scale(view.eye.axis[1], view.top - view.bottom),
                                                    transform_direction(&view.eye, vec3_of(view.left, view.bottom, -1)),
                                                }};
    projector.to_place = transform_invert(projector.to_direction);
    return projector;
}

/* Where light lands. Each member is set only if some projector of the rig is compared by it. */
struct landing {
    vec3 direction;
    double in_master[2];
};

/* Returns false for a place whose light misses the dome. */
static bool find_landing(const struct rig *rig, const struct projector *projector, const float at[2],
                         struct landing *landing)
{
    static const struct view fisheye = {.projection = PROJECTION_FISHEYE};
    double rim = radians(rig->venue->dome.aperture_deg) / 2;
    if (projector->output->kind == OUTPUT_MESH) {
        *landing = (struct landing){.in_master = {at[0], at[1]}};
        vec3 place = vec3_of((2 * at[0] - 1) * rim, (2 * at[1] - 1) * rim, 0), origin;
        if (rig->has_flat_views)
            view_curved_ray(&fisheye, place, &origin, &landing->direction);
        return vec3_length(place) <= rim;
    }
    vec3 direction = vec3_normalize(transform_direction(&projector->to_direction, vec3_of(at[0], at[1], 1)));
    *landing = (struct landing){.direction = direction};
    for (int axis = 0; rig->has_meshes && axis < 2; axis++)
        landing->in_master[axis] = view_curved_place(&fisheye, direction).at[axis] / (2 * rim) + 0.5;
    return !rig->venue->is_dome || -direction.z >= cos(rim);
}

/* Most landings are far from most projectors, and this spares reading their inverses. */
static bool may_reach(const struct warp *warp, const double in_master[2])
{
    return in_master[0] > warp->shown_low[0] - REACH_MARGIN && in_master[0] < warp->shown_high[0] + REACH_MARGIN &&
           in_master[1] > warp->shown_low[1] - REACH_MARGIN && in_master[1] < warp->shown_high[1] + REACH_MARGIN;
}

/* How strongly a projector claims a direction: 0 outside its picture, rising smoothly toward the middle. */
static double claim_on(const struct projector *projector, const struct landing *landing)
{
    double at[2], claim = 1;
    if (projector->inverse) {
        if (!may_reach(projector->output->warp, landing->in_master) ||
            !warp_follow(projector->inverse, landing->in_master, at))
            return 0;
    } else {
        vec3 place = transform_direction(&projector->to_place, landing->direction);
        if (place.z <= 0)
            return 0;
        at[0] = place.x / place.z;
        at[1] = place.y / place.z;
    }
    for (int axis = 0; axis < 2; axis++) {
        double inside = at[axis] * (1 - at[axis]);
        claim *= inside < -EDGE ? 0 : MAX(inside, EDGE);
    }
    return claim * claim;
}

static bool are_partners(const struct output *a, const struct output *b)
{
    return a->blends && b->blends && a->stereo == b->stereo;
}

/* Returns the projector's share of a direction that it shows, and the black that all who show it add up to. */
static double share_of(const struct rig *rig, const struct projector *own, const struct landing *landing, double *black)
{
    double others = 0;
    *black = own->output->black;
    for (const struct projector *other = rig->projectors; other < rig->projectors + rig->venue->output_count; other++) {
        double claim = other != own && are_partners(own->output, other->output) ? claim_on(other, landing) : 0;
        others += claim;
        *black += claim > 0 ? other->output->black : 0;
    }
    double claim = others > 0 ? claim_on(own, landing) : 1;
    return claim / (claim + others);
}

static double find_brightest_black(const struct rig *rig, const struct projector *projector)
{
    const struct warp *warp = projector->output->warp;
    double brightest = 0;
    for (int y = 0; y < warp->size[1]; y += SEARCH_STRIDE) {
        for (int x = 0; x < warp->size[0]; x += SEARCH_STRIDE) {
            const struct warp_node *node = &warp->nodes[y * warp->size[0] + x];
            struct landing landing;
            double black = 0;
            if (node->lift >= 0 && find_landing(rig, projector, node->at, &landing))
                share_of(rig, projector, &landing, &black);
            brightest = MAX(brightest, black);
        }
    }
    return MIN(brightest, 1);
}

/* A projector with black b that is asked for x emits b + (1 - b) x. With these gains and lifts, all of them together
 * emit B + (1 - B) light in every direction, where B is the brightest black. */
static bool blend_row(void *context, size_t y, G_GNUC_UNUSED int worker, G_GNUC_UNUSED struct error *err)
{
    const struct rig *rig = context;
    const struct output *output = rig->own->output;
    struct warp_node *row = &output->warp->nodes[y * (size_t)output->warp->size[0]];
    for (struct warp_node *node = row; node < row + output->warp->size[0]; node++) {
        struct landing landing;
        double black = 0;
        if (node->lift < 0)
            continue;
        if (!find_landing(rig, rig->own, node->at, &landing)) {
            node->gain = 0;
        } else if (output->blends) {
            double share = share_of(rig, rig->own, &landing, &black) / (1 - output->black);
            node->gain *= (float)(share * (1 - rig->brightest_black));
            node->lift = (float)(share * MAX(rig->brightest_black - black, 0));
        }
    }
    return true;
}

static bool needs_work(const struct output *output)
{
    return output->blends || output->kind == OUTPUT_FRUSTUM;
}

bool blend_outputs(struct venue *venue, struct warp *const *inverses, uint64_t wanted, struct error *err)
{
    struct rig rig = {.venue = venue};
    for (int i = 0; i < venue->output_count; i++) {
        struct output *output = &venue->outputs[i];
        rig.projectors[i] = projector_of(venue, output, inverses[i]);
        rig.has_meshes |= output->kind == OUTPUT_MESH;
        rig.has_flat_views |= output->kind != OUTPUT_MESH;
        if (needs_work(output) && !output->warp && !(output->warp = warp_create(output->size, err)))
            return false;
    }
    for (int i = 0; i < venue->output_count; i++)
        if (venue->outputs[i].blends && venue->outputs[i].black > 0)
            rig.brightest_black = fmax(rig.brightest_black, find_brightest_black(&rig, &rig.projectors[i]));
    struct error never;
    for (int i = 0; i < venue->output_count; i++) {
        rig.own = &rig.projectors[i];
        if (wanted >> i & 1 && needs_work(&venue->outputs[i]))
            parallel_for((size_t)venue->outputs[i].warp->size[1], blend_row, &rig, NULL, &never);
    }
    return true;
}

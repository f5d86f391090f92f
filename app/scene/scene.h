/* The state: one plain value with no pointers. A frame is a function of it and of a list of views.
 * Each member that a user can change has a row in scene/table.c, which also gives its meaning. */
#pragma once

#include "scene/level.h"
#include "scene/transfer.h"
#include "scene/view.h"

enum { SOURCE_BYTES = 1024, WORD_BYTES = 72, CAPTION_BYTES = 512 };

enum color { COLOR_AUTO, COLOR_INTENSITY, COLOR_VELOCITY, COLOR_POSITION, COLOR_SIGMA };
enum threshold_mode { THRESHOLD_CLIP, THRESHOLD_SCALE };
enum stretch { STRETCH_LINEAR, STRETCH_SQRT, STRETCH_SQUARE, STRETCH_LOG, STRETCH_ASINH };
enum smooth { SMOOTH_OFF, SMOOTH_BOX3, SMOOTH_BOX11 = SMOOTH_BOX3 + 4, SMOOTH_GAUSS5, SMOOTH_GAUSS9, SMOOTH_GAUSS13 };
enum smooth_width { WIDTH_AUTO, WIDTH_OFF, WIDTH_GAUSS5, WIDTH_GAUSS9, WIDTH_GAUSS13 };
enum signal { SIGNAL_POSITIVE, SIGNAL_NEGATIVE };
enum sampling { SAMPLING_LINEAR, SAMPLING_NEAREST };
enum masking { MASK_OFF, MASK_INSIDE, MASK_OUTSIDE, MASK_ONLY, MASK_OUTLINE, MASK_SOURCES };
enum ratio { RATIO_OFF, RATIO_RAY, RATIO_VOXEL };
enum slice { SLICE_OFF, SLICE_CHANNEL, SLICE_PV };
enum slice_volume { SLICE_VOLUME_BEHIND, SLICE_VOLUME_ALL, SLICE_VOLUME_NONE };
enum stereo {
    STEREO_OFF,
    STEREO_LEFT,
    STEREO_RIGHT,
    STEREO_SIDE_BY_SIDE,
    STEREO_TOP_BOTTOM,
    STEREO_ANAGLYPH,
    STEREO_DUBOIS,
    STEREO_HALF_SIDE_BY_SIDE,
    STEREO_HALF_TOP_BOTTOM,
    STEREO_ROWS,
    STEREO_COLUMNS,
    STEREO_CHECKERBOARD,
    STEREO_QUAD_BUFFER,
    STEREO_VENUE
};
enum pattern {
    PATTERN_OFF,
    PATTERN_EYES,
    PATTERN_GRID,
    PATTERN_CROSSTALK,
    PATTERN_RAMP,
    PATTERN_GRAY,
    PATTERN_BLACK,
    PATTERN_DOME
};
enum quality { QUALITY_EXACT, QUALITY_AUTO };
enum overview { OVERVIEW_MAX, OVERVIEW_MEAN };
enum overlay_mode { OVERLAY_OFF, OVERLAY_ON, OVERLAY_SHOW };
enum markers { MARKERS_OFF, MARKERS_ON, MARKERS_LABELS };
enum compositing { COMPOSITING_EMISSIVE, COMPOSITING_ORDINARY };
enum volumes { VOLUMES_ALL, VOLUMES_LARGEST };
enum hand_tool {
    HAND_TOOL_MOVE,
    HAND_TOOL_CURSOR,
    HAND_TOOL_CROP,
    HAND_TOOL_SLICE,
    HAND_TOOL_STRETCH,
    HAND_TOOL_PAINT,
    HAND_TOOL_ERASE,
    HAND_TOOL_GROW,
    HAND_TOOL_COUNT
};
enum toggle { TOGGLE_OFF, TOGGLE_ON };

/* In voxels. The second is how far from its tip the tool that grows looks for a seed. */
enum { BRUSH_MOST_RADIUS = 50, BRUSH_SEED_REACH = 2 };

/* Names the data of a look. */
struct data_key {
    char source[SOURCE_BYTES]; /* empty until something has been opened */
    int revision;              /* grows with each opening, so that a file that has changed is read again */
    char hdu[WORD_BYTES], stokes[WORD_BYTES];
    char ratio_with[SOURCE_BYTES], mask_with[SOURCE_BYTES], catalogue_with[SOURCE_BYTES];
    double memory_mb;
    double detail; /* of a scene graph */
    enum overview overview;
};

/* The part of a look that applies to a scene of volumes and stars, and not to a cube. */
struct scenery_look {
    double exposure_stops;
    enum compositing compositing;
    double star_magnitude, star_size_deg;
    enum volumes volumes;
    enum toggle hierarchy;
};

/* Everything that decides how the data looks from any side. NaN in a number stands for its word, such as auto. */
struct look {
    struct data_key data;
    double depth;
    enum transfer transfer;
    enum color color;
    int colormap; /* 0 is auto; scene/colormap.h */
    enum toggle opaque;
    double opacity;
    struct level threshold_min, threshold_max, white;
    enum threshold_mode threshold_mode;
    enum stretch stretch;
    enum signal signal;
    enum sampling sampling;
    enum smooth smooth;
    enum smooth_width smooth_sky, smooth_spectral;
    enum masking mask;
    enum ratio ratio;
    struct level ratio_threshold;
    double ratio_min, ratio_max;
    double crop[3][2];
    enum toggle focus;
    enum slice slice;
    enum slice_volume slice_volume;
    double slice_position, slice_angle_deg, slice_tilt_deg;
    struct scenery_look scenery;
};

/* The scene's placement in the room, in the terms that users set it in (scene/camera.h). */
struct camera {
    double target[3];
    double azimuth_deg, elevation_deg, roll_deg;
    double distance;
    double offset_m[3]; /* only a headset heeds it (scene/placing.h) */
    double fov_deg;
    enum projection projection;
    double dome_focus_deg, dome_field_deg;
};

struct scene {
    struct look look;
    struct look previous; /* what `look` is dissolving from */
    double previous_mix;  /* its share of the picture; 0 outside a dissolve */
    struct camera camera;
    enum stereo stereo;
    double stereo_separation;
    enum toggle stereo_swap;
    double stereo_budget_deg;
    struct {
        double position[3], heading_deg, eyes_m;
    } viewer; /* in a venue */
    enum pattern pattern;
    enum overlay_mode overlay;
    double cursor[3], cursor_anchor[3]; /* scene/cursor.h */
    char source[WORD_BYTES];            /* the id of the catalogue's source that is in hand; empty for none */
    enum toggle card;
    enum markers markers;
    char review_file[SOURCE_BYTES];
    double review_flight_s;
    char caption[CAPTION_BYTES]; /* UTF-8; it comes from a show, so it has no row */
    double caption_opacity;
    char language[WORD_BYTES];
    double brightness, dimmer;
    enum toggle blackout;
    enum quality quality;
    double fps;
    struct {
        double resolution, step, nearest, fovea;
    } pinned; /* parts of automatic quality that the user has fixed */
    enum toggle skip;
    double cluster_patience_s;
    enum hand_tool hands_tool;
    double brush_radius;
    char brush_source[WORD_BYTES]; /* an id, or new; empty for auto */
    enum toggle hands_lock, comfort;
};

/* The factor on all of the picture's light. */
static inline double scene_light(const struct scene *scene)
{
    return scene->blackout == TOGGLE_ON ? 0 : scene->brightness * scene->dimmer;
}

static inline bool hand_tool_edits(enum hand_tool tool)
{
    return tool >= HAND_TOOL_PAINT;
}

/* Over a channel map, a hand or the mouse paints one channel. */
static inline bool scene_brush_is_flat(const struct scene *scene)
{
    return scene->look.slice == SLICE_CHANNEL;
}

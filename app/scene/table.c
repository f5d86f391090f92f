/* Every setting, declared once. */
#include "scene/colormap.h"
#include "scene/setting.h"

#include <assert.h>

#define WORDS(...)                                                                                                     \
    .choices = (const char *const[])                                                                                   \
    {                                                                                                                  \
        __VA_ARGS__, NULL                                                                                              \
    }
#define CHOICE(member) SETTING_CHOICE, offsetof(struct scene, member)
#define NUMBER(member) SETTING_NUMBER, offsetof(struct scene, member)
#define NUMBERS(member) SETTING_NUMBERS, offsetof(struct scene, member)
#define LEVEL(member) SETTING_LEVEL, offsetof(struct scene, member)
#define WORD(member) SETTING_WORD, offsetof(struct scene, member)
#define SOURCE(member) SETTING_SOURCE, offsetof(struct scene, member)

#define CROP WORDS("all"), .count = 2, .max = 1e9, .flags = SETTING_OF_DATASET | SETTING_WHOLE_RANGE
#define FILE_CHOICE .flags = (SETTING_LOADS_DATA | SETTING_OF_DATASET)
#define CURSOR WORDS("none"), .count = 3, .min = -1e9, .max = 1e9, .flags = SETTING_OF_SITE | SETTING_OF_DATASET
#define PIN WORDS("auto"), .flags = SETTING_OF_SITE
#define WIDTHS WORDS("auto", "off", "gauss5", "gauss9", "gauss13")

const struct setting settings[] = {
    {"transfer", CHOICE(look.transfer), "avip", "How the samples along a ray become a pixel",
     WORDS("mip", "avip", "mean", "min", "first", "surface")},
    {"color", CHOICE(look.color), "auto", "What the colour shows; auto suits the transfer function",
     WORDS("auto", "intensity", "velocity", "position", "sigma")},
    {"colormap", CHOICE(look.colormap), "auto", "The colours; auto suits the colouring", .choices = colormap_names},
    {"opacity", NUMBER(look.opacity), "auto", "For avip, the opacity of one voxel at full brightness", WORDS("auto"),
     .max = 1000, .step = 1.25, .flags = SETTING_STEPS_BY_RATIO},
    {"opaque", CHOICE(look.opaque), "off", "Show velocity and position colours at full strength, however faint the gas",
     WORDS("off", "on")},

    {"threshold.min", LEVEL(look.threshold_min), "auto", "Samples below this level are discarded",
     WORDS("none", "auto")},
    {"threshold.max", LEVEL(look.threshold_max), "none", "Samples above this level are discarded", WORDS("none")},
    {"threshold.mode", CHOICE(look.threshold_mode), "scale",
     "Brightness spans the cube's whole range (clip) or the thresholds (scale)", WORDS("clip", "scale")},
    {"tone.white", LEVEL(look.white), "auto", "The level at which brightness is full", WORDS("none", "auto")},
    {"tone.stretch", CHOICE(look.stretch), "linear", "The curve from value to brightness",
     WORDS("linear", "sqrt", "square", "log", "asinh")},
    {"signal", CHOICE(look.signal), "positive",
     "Negative flips the sign of every voxel, to show absorption or artefacts", WORDS("positive", "negative")},

    {"smooth", CHOICE(look.smooth), "off", "A mean along the ray (box) or a 3D Gaussian, with its number of taps",
     WORDS("off", "box3", "box5", "box7", "box9", "box11", "gauss5", "gauss9", "gauss13")},
    {"smooth.sky", CHOICE(look.smooth_sky), "auto", "The Gaussian across the sky; auto follows smooth", WIDTHS},
    {"smooth.spectral", CHOICE(look.smooth_spectral), "auto", "The Gaussian along the spectrum; auto follows smooth",
     WIDTHS},
    {"sampling", CHOICE(look.sampling), "linear", "Interpolate between voxels, or show each as a block",
     WORDS("linear", "nearest")},

    {"ratio", CHOICE(look.ratio), "off", "Show the second cube over the first: for each ray, or at each sample",
     WORDS("off", "ray", "voxel"), .flags = SETTING_OF_DATASET},
    {"ratio.with", SOURCE(look.data.ratio_with), "none", "The second cube", WORDS("none"), FILE_CHOICE},
    {"ratio.threshold", LEVEL(look.ratio_threshold), "auto", "The second cube's lower threshold", WORDS("none", "auto"),
     .flags = SETTING_OF_DATASET},
    {"ratio.min", NUMBER(look.ratio_min), "0", "The ratio at the bottom of the colour map", .min = -1e30, .max = 1e30,
     .step = 0.05, .flags = SETTING_OF_DATASET},
    {"ratio.max", NUMBER(look.ratio_max), "auto", "The ratio at the top of the colour map", WORDS("auto"), .min = -1e30,
     .max = 1e30, .step = 1.1, .flags = SETTING_OF_DATASET | SETTING_STEPS_BY_RATIO},

    {"mask", CHOICE(look.mask), "off", "Keep what is inside the mask (above 0), or what is outside",
     WORDS("off", "inside", "outside"), .flags = SETTING_OF_DATASET},
    {"mask.with", SOURCE(look.data.mask_with), "none", "The mask's file", WORDS("none"), FILE_CHOICE},
    {"crop.x", NUMBERS(look.crop[0]), "all", "The first and last voxel shown along longitude, from 0", CROP},
    {"crop.y", NUMBERS(look.crop[1]), "all", "The first and last voxel shown along latitude, from 0", CROP},
    {"crop.z", NUMBERS(look.crop[2]), "all", "The first and last channel shown, from 0", CROP},
    {"slice", CHOICE(look.slice), "off", "A plane through the cube: a channel map, or a position-velocity cut",
     WORDS("off", "channel", "pv")},
    {"slice.position", NUMBER(look.slice_position), "0.5",
     "Where the plane is: 0 to 1 across the cube, near to far for a channel", .max = 1, .step = 0.01},
    {"slice.angle", NUMBER(look.slice_angle_deg), "0",
     "The direction of a pv cut on the sky, anticlockwise from the x axis", .min = -36000, .max = 36000, .step = 5,
     .unit = "degrees"},
    {"slice.volume", CHOICE(look.slice_volume), "behind",
     "What is drawn with the plane: the gas behind it, all gas, or none", WORDS("behind", "all", "none")},

    {"exposure", NUMBER(look.scenery.exposure_stops), "0", "Of a nebula or clouds: each stop doubles the light",
     .min = -20, .max = 20, .step = 0.25, .unit = "stops", .flags = SETTING_OF_DATASET},
    {"compositing", CHOICE(look.scenery.compositing), "emissive",
     "A nebula's gas glows without hiding what is behind it, or hides as much as it glows (ordinary)",
     WORDS("emissive", "ordinary")},
    {"stars.magnitude", NUMBER(look.scenery.star_magnitude), "0",
     "The apparent magnitude of a star that is about to saturate; higher shows fainter stars", .min = -40, .max = 40,
     .step = 0.5, .flags = SETTING_OF_DATASET},
    {"stars.size", NUMBER(look.scenery.star_size_deg), "0.03", "The Gaussian sigma of a faint star's spot",
     .min = 0.001, .max = 5, .step = 1.2, .unit = "degrees", .flags = SETTING_OF_DATASET | SETTING_STEPS_BY_RATIO},
    {"volumes", CHOICE(look.scenery.volumes), "all", "Which of a nebula's volumes are drawn", WORDS("all", "largest"),
     .flags = SETTING_OF_DATASET},
    {"volumes.hierarchy", CHOICE(look.scenery.hierarchy), "on",
     "Off tests each ray against every volume, for measuring; it never changes the picture", WORDS("off", "on")},
    {"cursor", NUMBERS(cursor), "none", "The voxel that is pointed at and read: x, y and channel, from 0", CURSOR},
    {"cursor.anchor", NUMBERS(cursor_anchor), "none", "The other corner of a box that is drawn from the cursor",
     CURSOR},

    {"cube.depth", NUMBER(look.depth), "0.7", "The length of the spectral side; the longer sky side is 1", .min = 0.001,
     .max = 1000, .step = 1.1, .flags = SETTING_STEPS_BY_RATIO},
    {"cube.hdu", WORD(look.data.hdu), "auto", "The HDU to read, by name or by number from 0", WORDS("auto"),
     FILE_CHOICE},
    {"cube.stokes", WORD(look.data.stokes), "auto", "The Stokes plane to read, by name or by number from 0",
     WORDS("auto"), FILE_CHOICE},

    {"cube.memory", NUMBER(look.data.memory_mb), "768",
     "The most that one cube's voxels may take, at 2 bytes each; a larger cube opens as an overview, and a larger "
     "scene is refused",
     .min = 0.1, .max = 1e6, .step = 2, .unit = "MB",
     .flags = SETTING_LOADS_DATA | SETTING_OF_SITE | SETTING_STEPS_BY_RATIO},
    {"cube.overview", CHOICE(look.data.overview), "max",
     "What an overview keeps of the voxels that it merges; max keeps faint narrow lines", WORDS("max", "mean"),
     .flags = SETTING_LOADS_DATA},
    {"scene.detail", NUMBER(look.data.detail), "1", "A factor on the resolution of every volume of a scene graph",
     .min = 0.01, .max = 4, .step = 1.25, .flags = SETTING_LOADS_DATA | SETTING_OF_SITE | SETTING_STEPS_BY_RATIO},

    {"camera.azimuth", NUMBER(camera.azimuth_deg), "25", "Moves the camera to the right, around the target",
     .min = -1e9, .max = 1e9, .step = 5, .unit = "degrees"},
    {"camera.elevation", NUMBER(camera.elevation_deg), "15", "Moves the camera up, around the target", .min = -360,
     .max = 360, .step = 5, .unit = "degrees"},
    {"camera.roll", NUMBER(camera.roll_deg), "0", "Turns the picture anticlockwise", .min = -1e9, .max = 1e9, .step = 5,
     .unit = "degrees"},
    {"camera.distance", NUMBER(camera.distance), "2.3", "From the camera to the target; it may be inside the cube",
     .min = 1e-4, .max = 1000, .step = 1.1, .flags = SETTING_STEPS_BY_RATIO},
    {"camera.target", NUMBERS(camera.target), "0,0,0",
     "The point looked at: right, up and toward the front view's camera", .count = 3, .min = -1000, .max = 1000},
    {"camera.fov", NUMBER(camera.fov_deg), "40", "The vertical field of view", .min = 0.1, .max = 170, .step = 2,
     .unit = "degrees"},
    {"camera.projection", CHOICE(camera.projection), "perspective",
     "Parallel is as tall as perspective is at the target; fisheye is a dome master, equirectangular the whole sphere",
     WORDS("perspective", "parallel", "fisheye", "equirectangular")},
    {"dome.focus", NUMBER(camera.dome_focus_deg), "30",
     "In a fisheye, the altitude of the camera's forward direction; 90 is the middle of the picture", .min = -90,
     .max = 90, .step = 5, .unit = "degrees"},

    {"stereo", CHOICE(stereo), "off", "How the two eyes share a window or an image; venue is as the venue's file says",
     WORDS("off", "left", "right", "side-by-side", "top-bottom", "anaglyph", "dubois", "half-side-by-side",
           "half-top-bottom", "rows", "columns", "checkerboard", "quad-buffer", "venue"),
     .flags = SETTING_OF_SITE},
    {"stereo.swap", CHOICE(stereo_swap), "off", "Give each eye the other's picture", WORDS("off", "on"),
     .flags = SETTING_OF_SITE},
    {"stereo.separation", NUMBER(stereo_separation), "0.03",
     "With no venue, the distance between the eyes, as a fraction of camera.distance", .max = 1, .step = 0.005,
     .flags = SETTING_OF_SITE},
    {"stereo.budget", NUMBER(stereo_budget_deg), "1",
     "In a venue, the most parallax on either side of the screen; the eyes are drawn closer together to keep to it",
     WORDS("none"), .min = 0.1, .max = 10, .step = 0.1, .unit = "degrees", .flags = SETTING_OF_SITE},
    {"viewer.position", NUMBERS(viewer.position), "auto",
     "At a venue's screens, the point between the eyes; auto is the venue's", WORDS("auto"), .count = 3, .min = -1000,
     .max = 1000, .unit = "metres", .flags = SETTING_OF_SITE},
    {"viewer.heading", NUMBER(viewer.heading_deg), "0", "At a venue's screens, how far the head is turned to the right",
     .min = -360, .max = 360, .step = 15, .unit = "degrees", .flags = SETTING_OF_SITE},
    {"viewer.eyes", NUMBER(viewer.eyes_m), "0.063", "In a venue, the real distance between the eyes", .max = 0.08,
     .step = 0.002, .unit = "metres", .flags = SETTING_OF_SITE},
    {"pattern", CHOICE(pattern), "off", "A test pattern in place of the picture, for setting up a display",
     WORDS("off", "eyes", "grid", "crosstalk", "ramp", "gray", "black", "dome"), .flags = SETTING_OF_SITE},
    {"overlay", CHOICE(overlay), "on", "What is drawn besides the data; show keeps only captions, credit and label",
     WORDS("off", "on", "show")},
    {"language", WORD(language), "auto", "Of a show's captions and narration, such as es; auto is the show's first",
     WORDS("auto"), .flags = SETTING_OF_SITE},
    {"brightness", NUMBER(brightness), "1", "A show's own fader, under the dimmer", .max = 1, .step = 0.05,
     .flags = SETTING_OF_DATASET},
    {"blackout", CHOICE(blackout), "off", "Black at once, whatever the dimmer", WORDS("off", "on"),
     .flags = SETTING_OF_SITE},
    {"dimmer", NUMBER(dimmer), "1", "The brightness of the whole picture; 0 is black", .max = 1, .step = 0.05,
     .flags = SETTING_OF_SITE},
    {"quality", CHOICE(quality), "auto",
     "Always the exact picture, or a coarser one while that is too slow for the display", WORDS("exact", "auto"),
     .flags = SETTING_OF_SITE},
    {"quality.fps", NUMBER(fps), "auto", "The frame rate that quality=auto holds; auto is the display's", PIN,
     .min = 0.1, .max = 1000, .step = 5},
    {"quality.resolution", NUMBER(pinned.resolution), "auto",
     "With quality=auto, fixes the rays for each pixel along a side", PIN, .min = 0.1, .max = 1, .step = 0.05},
    {"quality.step", NUMBER(pinned.step), "auto",
     "Fixes the voxels between samples: below 1 for a smoother small cube, above 1 only with quality=auto", PIN,
     .min = 0.25, .max = 4, .step = 0.25},
    {"quality.nearest", NUMBER(pinned.nearest), "auto",
     "With quality=auto, fixes the far share of the cube that is not interpolated", PIN, .max = 1, .step = 0.1},
    {"quality.fovea", NUMBER(pinned.fovea), "auto",
     "With quality=auto, fixes the share of rays along a side that thinning the edges leaves", PIN, .min = 0.4,
     .max = 1, .step = 0.05},
    {"skip", CHOICE(skip), "auto", "Skip empty space where that is faster; it never changes the picture",
     WORDS("off", "auto"), .flags = SETTING_OF_SITE},
    {0},
};

static_assert(sizeof settings / sizeof *settings <= SETTINGS_MAX, "raise SETTINGS_MAX");

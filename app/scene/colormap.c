#include "scene/colormap.h"

#include "scene/colormap_tables.h"

#include <glib.h>

enum { STOP_LENGTH = 7 };

/* Evenly spaced colours. The maps for velocity run from blue to red and are bright throughout, since on a black
 * background brightness already shows how strong the signal is. */
#define COLORMAPS(MAP)                                                                                                 \
    MAP("gray", "000000 ffffff ")                                                                                      \
    MAP("viridis", VIRIDIS)                                                                                            \
    MAP("inferno", INFERNO)                                                                                            \
    MAP("magma", MAGMA)                                                                                                \
    MAP("plasma", PLASMA)                                                                                              \
    MAP("hot", "000000 ff0000 ffff00 ffffff ")                                                                         \
    MAP("ice", "000000 0c1a4a 17459c 2a7fd0 5fb8e8 aee6f5 ffffff ")                                                    \
    MAP("ember", "000000 4a0d08 962008 d9500c f59224 fcd070 fffbe8 ")                                                  \
    MAP("aurora", "000000 1b1450 174d78 128a7d 35c26b b4e86e fbffe0 ")                                                 \
    MAP("doppler", "5a3cff 2f5bff 1f8cff 3cc4ff a8ecff fffbe8 ffe58a ffb52e ff7a1c ff3c28 e6194b ")                    \
    MAP("blue-red", "2850ff 7ea0ff ffffff ff8a70 ff2814 ")                                                             \
    MAP("rainbow", "7030ff 2060ff 00b8ff 00e8a8 60f030 f0f000 ffa000 ff4010 ff0040 ")                                  \
    MAP("teal-orange", "00a0c8 60d0d8 f4f4e8 ffc060 ff7800 ")                                                          \
    MAP("bands", "4058b8 30a0e0 38c878 e8e040 ff9028 f03848 ffffff ")

#define NAME_OF(name, stops) name,
#define STOPS_OF(name, stops) stops,
const char *const colormap_names[] = {"auto", COLORMAPS(NAME_OF) NULL};
static const char *const colormap_stops[] = {NULL, COLORMAPS(STOPS_OF)};

static const char *automatic_name(const struct look *look)
{
    if (look->color == COLOR_VELOCITY)
        return "doppler";
    if (look->ratio != RATIO_OFF)
        return "viridis";
    return look->color == COLOR_SIGMA ? "bands" : "inferno";
}

int colormap_named(const char *name)
{
    int index = 0;
    while (strcmp(colormap_names[index], name) != 0)
        index++;
    return index;
}

int colormap_of_look(const struct look *look)
{
    return look->colormap ? look->colormap : colormap_named(automatic_name(look));
}

static double component(const char *stop, int channel)
{
    return (g_ascii_xdigit_value(stop[2 * channel]) * 16 + g_ascii_xdigit_value(stop[2 * channel + 1])) / 255.0;
}

void colormap_color(int colormap, double t, double rgb[3])
{
    const char *stops = colormap_stops[colormap];
    size_t last = strlen(stops) / STOP_LENGTH - 1;
    double position = CLAMP(t, 0, 1) * (double)last;
    size_t index = MIN((size_t)position, last - 1);
    const char *lower = stops + index * STOP_LENGTH;
    for (int channel = 0; channel < 3; channel++) {
        double from = component(lower, channel), to = component(lower + STOP_LENGTH, channel);
        rgb[channel] = from + (to - from) * (position - (double)index);
    }
}

void colormap_bytes(int colormap, double t, uint8_t rgba[4])
{
    double rgb[3];
    colormap_color(colormap, t, rgb);
    for (int channel = 0; channel < 3; channel++)
        rgba[channel] = (uint8_t)lround(255 * rgb[channel]);
    rgba[3] = UINT8_MAX;
}

int colormap_packed(int colormap, double t)
{
    uint8_t rgba[4];
    colormap_bytes(colormap, t, rgba);
    return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

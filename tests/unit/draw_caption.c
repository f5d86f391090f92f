/* Draws a still with a caption at any opacity, laid out for a window or a headset, for the Python tests to read:
 *     draw_caption OUT.png SOURCE WxH window|headset CAPTION OPACITY [NAME=VALUE]... */
#include "base/text.h"
#include "display/display.h"
#include "render/png_file.h"

#include <stdio.h>

static bool draw(struct renderer *renderer, const struct still_desc *desc, bool is_in_headset, const char *path,
                 struct error *err)
{
    struct still *still = still_create(renderer, desc);
    struct picture_desc picture = picture_describe(desc->scene, &still->channel);
    picture.subject = still->subject;
    picture.is_in_headset = is_in_headset;
    still->is_drawing = true;
    picture_start(still->picture, &picture);
    bool ok = renderer_work(still_advance, still, INFINITY, err) == STEP_DONE && png_save(still, path, err);
    still_destroy(still);
    return ok;
}

int main(int count, char **arguments)
{
    struct scene scene = scene_default();
    struct patch patch = {0};
    struct error err;
    int size[2];
    bool ok = count >= 7 && sizes_parse(arguments[3], 2, 4096, size) &&
              number_parse(arguments[6], &scene.caption_opacity, NULL) && patch_assign(&patch, "quality=exact", &err);
    for (int i = 7; ok && i < count; i++)
        ok = patch_assign(&patch, arguments[i], &err);
    if (!ok)
        return 2;
    patch_apply(&patch, &scene);
    g_strlcpy(scene.look.data.source, arguments[2], SOURCE_BYTES);
    g_strlcpy(scene.caption, arguments[5], CAPTION_BYTES);

    struct content *content = content_load(&scene.look.data, NULL, NULL, &err);
    struct display *display = content ? display_open(&(struct display_desc){&display_offscreen, 1, 1}, &err) : NULL;
    struct renderer *renderer = display ? renderer_create((struct spare_context){0}) : NULL;
    ok = renderer && draw(renderer, &(struct still_desc){&scene, content, size[0], size[1], 0},
                          g_str_equal(arguments[4], "headset"), arguments[1], &err);
    renderer_destroy(renderer);
    display_close(display);
    content_unref(content);
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    return !ok;
}

#include "console/widgets/preview.h"

#include "base/clock.h"
#include "console/show.h"

enum { LONGEST_SIDE = 320, MIN_WIDTH = 12, MIN_ROWS = 4 };
/* Few enough pictures for a slow line. */
static const double MOVING_PERIOD_S = 0.2, STILL_PERIOD_S = 1;

static void hang_up(struct preview *preview)
{
    g_clear_pointer(&preview->connection, connection_close);
    g_clear_pointer(&preview->pixels, g_free);
    preview->is_waiting = false;
}

void preview_clear(struct preview *preview)
{
    hang_up(preview);
    preview->asked_s = 0;
}

struct pollfd preview_poll(const struct preview *preview)
{
    return connection_poll(preview->connection);
}

static void take_picture(struct preview *preview, const json_t *picture)
{
    size_t bytes;
    g_free(preview->pixels);
    preview->pixels = g_base64_decode(value_string(picture, "pixels"), &bytes);
    preview->width = value_integer(picture, "width");
    preview->height = value_integer(picture, "height");
    if (MIN(preview->width, preview->height) < 1 || bytes != 3 * (size_t)preview->width * (size_t)preview->height)
        g_clear_pointer(&preview->pixels, g_free);
    preview->is_waiting = false;
}

static void ask_if_due(struct preview *preview, const struct model *model)
{
    int room[] = {MIN(preview->area.width, LONGEST_SIDE), MIN(2 * preview->area.height, LONGEST_SIDE)};
    bool changing = !value_flag(model->status, "idle") || clock_now_s() - model->changed_s < STILL_PERIOD_S ||
                    memcmp(room, preview->room, sizeof room) != 0;
    if (preview->is_waiting || clock_now_s() - preview->asked_s < (changing ? MOVING_PERIOD_S : STILL_PERIOD_S))
        return;
    preview->asked_s = clock_now_s();
    struct error err;
    if (!preview->connection && !(preview->connection = connection_open(model->socket_path, &err)))
        return;
    g_autofree char *size = g_strdup_printf("%dx%d", room[0], room[1]);
    connection_send(preview->connection, (char *[]){"preview", size, NULL});
    memcpy(preview->room, room, sizeof room);
    preview->is_waiting = true;
}

void preview_update(struct preview *preview, const struct model *model)
{
    if (!model->status || !preview->area.width) {
        preview_clear(preview);
        return;
    }
    ask_if_due(preview, model);
    if (!preview->connection)
        return;
    bool alive = connection_transfer(preview->connection);
    for (json_t *reply; (reply = connection_take(preview->connection)); json_decref(reply))
        take_picture(preview, json_object_get(reply, "value"));
    if (!alive)
        hang_up(preview);
}

/* Counted from the area's top left, with the picture in the middle and black around it. */
static int pixel_at(const struct preview *preview, int x, int y)
{
    x -= (preview->area.width - preview->width) / 2;
    y -= (2 * preview->area.height - preview->height) / 2;
    if (!preview->pixels || x < 0 || y < 0 || x >= preview->width || y >= preview->height)
        return 0;
    const guchar *rgb = preview->pixels + 3 * (y * preview->width + x);
    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

void preview_draw(struct preview *preview, struct area *area, int most_width, const struct model *model)
{
    int width = MIN((area->height - 1) * 32 / 9, most_width - 1);
    if (width < MIN_WIDTH || area->height < MIN_ROWS)
        return;
    struct area panel = area_take_right(area, width + 1);
    area_heading(panel,
                 g_str_equal(value_string(model->status, "display"), "headset") ? "In the headset" : "On screen");
    area_fill(area_part(panel, 0, 1, 1, panel.height), STYLE_FAINT, "│");
    area_text(panel, 0, 0, STYLE_FAINT, "┬");
    preview->area = area_part(panel, 1, 1, panel.width, panel.height);
    for (int y = 0; y < preview->area.height; y++)
        for (int x = 0; x < preview->area.width; x++)
            area_pixels(preview->area, x, y, pixel_at(preview, x, 2 * y), pixel_at(preview, x, 2 * y + 1));
    struct area middle = area_row(preview->area, preview->area.height / 2);
    if (model_is_stalled(model))
        area_text_centred(middle, STYLE_BADGE, " frozen ");
    else if (value_flag(model->status, "blackout"))
        area_text_centred(middle, STYLE_ALARM, " BLACKOUT ");
}

bool preview_handle(struct preview *preview, struct model *model, struct input input)
{
    bool inside = area_has_mouse(preview->area, input);
    if (input.key == MOUSE_CLICK)
        preview->is_dragged = inside;
    if (input.key == MOUSE_DRAG ? !preview->is_dragged : !inside)
        return false;
    if (input.key == MOUSE_DRAG && input.x != preview->grip.x)
        model_step(model, "camera.azimuth", preview->grip.x - input.x);
    if (input.key == MOUSE_DRAG && input.y != preview->grip.y)
        model_step(model, "camera.elevation", 2 * (input.y - preview->grip.y));
    if ((input.key == MOUSE_WHEEL_UP || input.key == MOUSE_WHEEL_DOWN) && !show_is_on_script(model))
        model_step(model, "camera.distance", input.key == MOUSE_WHEEL_UP ? -1 : 1);
    preview->grip = input;
    return true;
}

bool preview_place(const struct preview *preview, struct input input, double place[2])
{
    if (!preview->pixels || !area_has_mouse(preview->area, input))
        return false;
    int left = (preview->area.width - preview->width) / 2, top = (2 * preview->area.height - preview->height) / 2;
    place[0] = (input.x - preview->area.x - left + 0.5) / preview->width;
    place[1] = 1 - (2.0 * (input.y - preview->area.y) - top + 1) / preview->height;
    return MIN(place[0], place[1]) >= 0 && MAX(place[0], place[1]) <= 1;
}

/* Every row of the renderer's table of settings. */
#include "console/pages/setting_list.h"

static void draw(struct page_context context, struct area area)
{
    area_heading(area_take_top(&area, 1), "Settings");
    setting_list_draw(context, context.state, NULL, area);
}

static bool handle(struct page_context context, struct input input)
{
    return setting_list_handle(context, context.state, NULL, input);
}

static void hints(struct page_context context G_GNUC_UNUSED, struct hint *hints)
{
    PAGE_HINTS(hints, {"← →", "change"}, {"Enter", "type"}, {"Del", "reset"}, {"u", "undo"}, {"↑ ↓", "choose"});
}

const struct page settings_page = {
    .title = "Settings",
    .hints = hints,
    .state_size = sizeof(struct list),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
};

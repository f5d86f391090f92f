/* The interactive console's state. desk_draw.c shows it, and desk_input.c changes it. */
#pragma once

#include "console/pages/page.h"

/* Pages are reached by their number, but for Help. */
enum page_id {
    PAGE_SHOW,
    PAGE_LOOK,
    PAGE_DATASETS,
    PAGE_SETTINGS,
    PAGE_HEALTH,
    PAGE_CURSOR,
    PAGE_REVIEW,
    PAGE_HELP,
    PAGE_COUNT
};
extern const struct page *const desk_pages[PAGE_COUNT];

struct desk {
    struct terminal terminal;
    struct model model;
    struct prompt prompt;
    struct question question;
    struct preview preview;
    struct sources sources;
    struct repeat_guard guard;
    void *states[PAGE_COUNT];
    enum page_id page, page_before_help;
    char *show_source; /* of the last show seen; empty if none was running */
    bool has_catalogue;
    bool pasting, leaving;
};

/* `socket_path` must outlive the desk. */
bool desk_open(struct desk *desk, const char *socket_path, struct error *err);
void desk_close(struct desk *desk);
/* Exchanges what is waiting with the renderer, and turns to the Show page when a show begins, or to the Review
 * page when a catalogue comes. */
void desk_update(struct desk *desk);

struct page_context desk_context(struct desk *desk);
bool desk_page_is_usable(const struct desk *desk);
void desk_turn_to(struct desk *desk, enum page_id page);

void desk_draw(struct desk *desk);
void desk_handle(struct desk *desk, struct input input);

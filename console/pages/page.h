/* A page fills the middle of the screen. A new one needs a file here and a place in the list in desk.c. */
#pragma once

#include "console/keys.h"
#include "console/model.h"
#include "console/sources.h"
#include "console/terminal/area.h"
#include "console/widgets/preview.h"
#include "console/widgets/prompt.h"
#include "console/widgets/question.h"

struct page_context {
    struct model *model;
    struct prompt *prompt;
    struct question *question;
    struct preview *preview;
    struct sources *sources;
    const struct repeat_guard *guard;
    void *state; /* the page's own; zeroed at the start */
};

struct hint {
    const char *keys, *action; /* NULL ends a list */
};

enum { MAX_HINTS = 16 };
#define PAGE_HINTS(hints, ...) memcpy(hints, (struct hint[MAX_HINTS]){__VA_ARGS__}, MAX_HINTS * sizeof(struct hint))

struct page {
    const char *title;
    size_t state_size;
    bool needs_renderer;
    /* Fills them in with PAGE_HINTS, most useful first, since the last may not fit. */
    void (*hints)(struct page_context context, struct hint *hints);
    void (*draw)(struct page_context context, struct area area);
    /* False leaves the input to the keys that all pages share. */
    bool (*handle)(struct page_context context, struct input input);
    /* These may be NULL. */
    void (*enter)(struct page_context context);
    void (*update)(struct page_context context); /* several times a second, while the page is shown */
    void (*clear)(void *state);
};

extern const struct page show_page, look_page, datasets_page, settings_page, health_page, cursor_page, review_page,
    help_page;

/* Sends the command, after a question if it would end the show or the renderer, or hand them to visitors. */
void page_send(struct page_context context, char *const *words);
/* Opens the prompt on a command that sets the setting to its present value. */
void page_edit_setting(struct page_context context, const char *name);
enum style page_message_style(enum tone tone);

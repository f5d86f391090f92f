/* A page fills the middle of the screen. A new one needs a file here and a place in the list in console.c. */
#pragma once

#include "console/model.h"
#include "console/terminal/area.h"
#include "console/widgets/prompt.h"

struct page_context {
    struct model *model;
    struct prompt *prompt;
    void *state; /* the page's own; zeroed at the start */
};

struct hint {
    const char *keys, *action; /* NULL ends a list */
};

struct page {
    const char *title;
    const struct hint *hints; /* most useful first, since the last may not fit */
    size_t state_size;
    bool needs_renderer;
    void (*draw)(struct page_context context, struct area area);
    /* False leaves the input to the keys that all pages share. */
    bool (*handle)(struct page_context context, struct input input);
    /* These may be NULL. */
    void (*enter)(struct page_context context);
    void (*clear)(void *state);
};

extern const struct page look_page, datasets_page, settings_page, messages_page, help_page;

/* Opens the prompt on a command that sets the setting to its present value. */
void page_edit_setting(struct page_context context, const char *name);
enum style page_message_style(enum tone tone);

#include "console/desk.h"

#include "console/preferences.h"
#include "console/show.h"

const struct page *const desk_pages[PAGE_COUNT] = {&show_page,   &look_page,   &datasets_page, &settings_page,
                                                   &health_page, &cursor_page, &review_page,   &help_page};

bool desk_open(struct desk *desk, const char *socket_path, struct error *err)
{
    *desk = (struct desk){.page = PAGE_LOOK};
    if (!terminal_open(&desk->terminal, err))
        return false;
    desk->terminal.palette.night = preferences_night();
    model_init(&desk->model, socket_path);
    prompt_init(&desk->prompt);
    for (int i = 0; i < PAGE_COUNT; i++)
        desk->states[i] = g_malloc0(desk_pages[i]->state_size);
    return true;
}

void desk_close(struct desk *desk)
{
    terminal_close(&desk->terminal);
    for (int i = 0; i < PAGE_COUNT; i++) {
        if (desk_pages[i]->clear)
            desk_pages[i]->clear(desk->states[i]);
        g_free(desk->states[i]);
    }
    g_free(desk->show_source);
    preview_clear(&desk->preview);
    sources_clear(&desk->sources);
    question_clear(&desk->question);
    prompt_clear(&desk->prompt);
    model_clear(&desk->model);
}

/* Only from the pages on which one begins. */
static void follow_catalogue(struct desk *desk)
{
    if (!desk->model.status || !desk->model.settings)
        return;
    bool had_one = desk->has_catalogue;
    desk->has_catalogue = !g_str_equal(value_string(desk->model.settings, "catalogue.with"), "none");
    if (desk->has_catalogue && !had_one && !show_state(&desk->model) &&
        (desk->page == PAGE_LOOK || desk->page == PAGE_DATASETS))
        desk_turn_to(desk, PAGE_REVIEW);
}

void desk_update(struct desk *desk)
{
    model_update(&desk->model);
    preview_update(&desk->preview, &desk->model);
    sources_update(&desk->sources, &desk->model);
    if (desk_pages[desk->page]->update)
        desk_pages[desk->page]->update(desk_context(desk));
    follow_catalogue(desk);
    const char *source = value_string(show_state(&desk->model), "source");
    if (!desk->model.status || g_strcmp0(source, desk->show_source) == 0)
        return;
    g_free(desk->show_source);
    desk->show_source = g_strdup(source);
    if (*source)
        desk_turn_to(desk, PAGE_SHOW);
}

struct page_context desk_context(struct desk *desk)
{
    return (struct page_context){&desk->model,   &desk->prompt, &desk->question,         &desk->preview,
                                 &desk->sources, &desk->guard,  desk->states[desk->page]};
}

bool desk_page_is_usable(const struct desk *desk)
{
    return desk->model.tables || !desk_pages[desk->page]->needs_renderer;
}

void desk_turn_to(struct desk *desk, enum page_id page)
{
    if (desk->page != PAGE_HELP)
        desk->page_before_help = desk->page;
    desk->page = page;
    if (desk_pages[page]->enter)
        desk_pages[page]->enter(desk_context(desk));
}

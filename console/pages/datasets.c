/* The renderer's datasets, or those of any folder, below rows that lead to other folders. */
#include "console/folder.h"
#include "console/pages/page.h"
#include "console/widgets/list.h"

#include "base/file.h"
#include "base/words.h"

struct datasets {
    struct list list;
    unsigned listing;
    GPtrArray *folders; /* inside the model's folder; NULL until read */
};

/* The rows are the datasets, then the folders, then one that switches between a folder and the renderer's list. */
static int folder_index(const struct model *model, int row)
{
    return row - (int)json_array_size(model->datasets);
}

static void follow_folder(struct datasets *page, const struct model *model)
{
    if (page->folders && page->listing == model->listings)
        return;
    if (page->listing != model->listings)
        page->list.cursor = 0;
    page->listing = model->listings;
    g_clear_pointer(&page->folders, g_ptr_array_unref);
    page->folders = model->folder ? folder_list(model->folder, "", true) : g_ptr_array_new();
    if (model->folder)
        g_ptr_array_insert(page->folders, 0, g_strdup("../"));
}

static void draw_dataset(struct area row, enum style style, const json_t *dataset, const struct model *model)
{
    const json_t *status = model->status;
    bool selected = style == STYLE_SELECTED;
    const char *source = value_string(dataset, "source");
    if (g_str_equal(source, value_string(status, "source")))
        area_text(row, 1, 0, selected ? style : STYLE_DATA, "●");
    else if (g_str_equal(source, value_string(json_object_get(status, "loading"), "source")))
        area_text(row, 1, 0, selected ? style : STYLE_WARNING, "…");

    int split = row.width * 3 / 5;
    bool is_show = g_str_equal(value_string(dataset, "kind"), "show"), badged = is_show || value_flag(dataset, "model");
    struct area title = area_part(row, 0, 0, split - (badged ? 9 : 1), 1);
    int x = area_text(title, 3, 0, style, value_string(dataset, "title"));
    if (badged)
        area_text(row, x + 1, 0, is_show ? STYLE_GO : STYLE_BADGE, is_show ? " SHOW " : " MODEL ");
    /* Only what neither the title nor the heading says. */
    g_autofree char *name = g_path_get_basename(source);
    g_autofree char *folder = model->folder ? g_strdup("") : g_path_get_dirname(source);
    bool named = g_str_equal(name, value_string(dataset, "title"));
    area_text_tail(row, split, 0, selected ? style : STYLE_FAINT, named ? folder : model->folder ? name : source);
}

static void draw_credit(struct area *area, const json_t *status)
{
    const char *credit = value_string(status, "credit");
    if (!*credit || area->height < 10)
        return;
    struct area inside = area_part(*area, 1, 0, area->width - 2, area->height);
    int rows = area_paragraph_height(inside, credit);
    area_paragraph(area_take_bottom(&inside, MIN(rows, 3)), 0, STYLE_PLAIN, credit);
    area_heading(area_take_bottom(area, MIN(rows, 3) + 1), "On display");
}

static void draw(struct page_context context, struct area area)
{
    struct datasets *page = context.state;
    const struct model *model = context.model;
    follow_folder(page, model);
    int count = (int)json_array_size(model->datasets), folders = (int)page->folders->len;
    g_autofree char *title = model->folder
                                 ? g_strdup_printf("%s in %s", count ? "Datasets" : "No datasets", model->folder)
                                 : g_strdup("Datasets");
    area_heading(area_take_top(&area, 1), title);
    draw_credit(&area, model->status);

    list_place(&page->list, area, count + folders + 1);
    for (int i = page->list.top; i < MIN(page->list.count, page->list.top + area.height); i++) {
        enum style style;
        struct area row = list_row(&page->list, i, &style);
        enum style link = style == STYLE_PLAIN ? STYLE_KEY : style;
        if (i < count)
            draw_dataset(row, style, json_array_get(model->datasets, (size_t)i), model);
        else if (i < count + folders)
            area_text(row, 3, 0, link, page->folders->pdata[i - count]);
        else
            area_text(row, 3, 0, link, model->folder ? "Back to the renderer's list" : "Browse folders");
    }
}

static void browse(struct model *model, const char *name)
{
    g_autofree char *folder = g_canonicalize_filename(name, model->folder);
    MODEL_SEND(model, "datasets", folder);
}

static void choose(struct page_context context)
{
    const struct datasets *page = context.state;
    struct model *model = context.model;
    const char *source = value_string(json_array_get(model->datasets, (size_t)page->list.cursor), "source");
    int index = folder_index(model, page->list.cursor);
    if (index < 0)
        page_send(context, (char *[]){"open", (char *)source, NULL});
    else if (index < (int)page->folders->len)
        browse(model, page->folders->pdata[index]);
    else if (model->folder)
        MODEL_SEND(model, "datasets");
    else
        browse(model, ".");
}

static void ask_for_folder(struct page_context context)
{
    g_autofree char *here = file_absolute(context.model->folder ? context.model->folder : ".");
    g_autofree char *start = g_build_filename(here, "/", NULL);
    g_autofree char *line = words_join((char *[]){"datasets", start, NULL});
    prompt_open(context.prompt, line);
}

static bool handle(struct page_context context, struct input input)
{
    struct datasets *page = context.state;
    follow_folder(page, context.model);
    enum list_action action = list_handle(&page->list, input);
    if (action == LIST_CHOSEN)
        choose(context);
    else if (input.key == 'f')
        ask_for_folder(context);
    else if (input.key == PRESS_LEFT || input.key == PRESS_BACKSPACE)
        browse(context.model, context.model->folder ? ".." : ".");
    else if (input.key == PRESS_ESCAPE && context.model->folder)
        MODEL_SEND(context.model, "datasets");
    else
        return action == LIST_MOVED;
    return true;
}

static void clear(void *state)
{
    g_clear_pointer(&((struct datasets *)state)->folders, g_ptr_array_unref);
}

/* Files may have come and gone since the page was last seen. */
static void enter(struct page_context context)
{
    clear(context.state);
    if (context.model->connection)
        MODEL_SEND(context.model, "datasets", context.model->folder);
}

static void hints(struct page_context context G_GNUC_UNUSED, struct hint *hints)
{
    PAGE_HINTS(hints, {"↑ ↓", "choose"}, {"Enter", "open"}, {"f", "folder"}, {"←", "up"}, {"Esc", "back"});
}

const struct page datasets_page = {
    .title = "Datasets",
    .hints = hints,
    .state_size = sizeof(struct datasets),
    .needs_renderer = true,
    .draw = draw,
    .handle = handle,
    .enter = enter,
    .clear = clear,
};

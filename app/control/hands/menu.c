#include "control/hands/menu.h"

#include "base/text.h"
#include "base/words.h"
#include "control/command.h"
#include "control/input/access.h"

/* In the panel's pixels. */
enum { MARGIN = 22, GAP = 8, PITCH = 68, LABEL_WIDTH = 290, ARROW_WIDTH = 100, FOOT_HEIGHT = 84 };
enum {
    WIDTH = PANEL_PIXELS - 2 * MARGIN,
    LINES = (PANEL_PIXELS - 2 * MARGIN - FOOT_HEIGHT) / PITCH,
    LISTED = LINES - 1
};

struct menu_row {
    const char *title;
    enum { ROW_SETTING, ROW_DATASET, ROW_CUE } kind;
    const char *setting;
};

static const struct menu_row TOOLS = {"Tool", ROW_SETTING, "hands.tool"};
static const struct menu_row DATASETS = {"Dataset", ROW_DATASET, NULL}, CUES = {"Cue", ROW_CUE, NULL};
static const struct menu_row SCENERY_ROWS[] = {
    {"Exposure", ROW_SETTING, "exposure"},
    {"Stars", ROW_SETTING, "stars.magnitude"},
    {"Compositing", ROW_SETTING, "compositing"},
    {0},
};
static const struct menu_row CUBE_ROWS[] = {
    {"Transfer", ROW_SETTING, "transfer"},
    {"Colouring", ROW_SETTING, "color"},
    {"Colour map", ROW_SETTING, "colormap"},
    {"Smoothing", ROW_SETTING, "smooth"},
    {"Tone curve", ROW_SETTING, "tone.stretch"},
    {"Lower threshold", ROW_SETTING, "threshold.min"},
    {"Upper threshold", ROW_SETTING, "threshold.max"},
    {"Opacity", ROW_SETTING, "opacity"},
    {"Slice", ROW_SETTING, "slice"},
    {0},
};
static const struct menu_row REVIEW_ROWS[] = {
    {"Card", ROW_SETTING, "card"},
    {"Mask", ROW_SETTING, "mask"},
    {"Smoothing", ROW_SETTING, "smooth"},
    {"Lower threshold", ROW_SETTING, "threshold.min"},
    {0},
};
static const struct menu_row EDITING_ROWS[] = {
    {"Mask", ROW_SETTING, "mask"},
    {"Brush radius", ROW_SETTING, "brush.radius"},
    {"Grow above", ROW_SETTING, "threshold.min"},
    {"Slice", ROW_SETTING, "slice"},
    {"Slice position", ROW_SETTING, "slice.position"},
    {0},
};

enum { MOST_BUTTONS = 6 };
struct button {
    const char *title, *command;
};

static const struct button BUTTONS[MOST_BUTTONS] = {
    {"Recentre", "recentre"}, {"Uncrop", "reset crop"}, {"Reset", "reset"}, {"Snapshot", "snapshot"}};
static const struct {
    const char *heading; /* may be NULL */
    struct button buttons[MOST_BUTTONS];
} REVIEW_BUTTONS[] = {
    {NULL,
     {{"Real", "judge real"},
      {"Artefact", "judge artefact"},
      {"Needs work", "judge edit"},
      {"No verdict", "judge none"}}},
    {"Note",
     {{"Sidelobe", "note sidelobe"},
      {"Interference", "note interference"},
      {"Blend", "note blend"},
      {"None", "note \"\""}}},
    {"List",
     {{"All", "filter"},
      {"Not judged", "filter verdict = none"},
      {"Needs work", "filter verdict = edit"},
      {"From the top", "source first"}}},
    {NULL, {{"Whole field", "field"}, {"Recentre", "recentre"}, {"Bookmark", "bookmark"}, {"Export", "export"}}},
};
static const struct button EDITING_BUTTONS[][MOST_BUTTONS] = {
    {{"Place the cursor", "set hands.tool cursor"}, {"Merge at the cursor", "merge"}, {"Delete source", "delete"}},
    {{"Undo", "mask-undo"}, {"Redo", "mask-redo"}, {"Save a copy", "save-mask"}},
};

/* The tools, the dataset, the cue and the buttons take a line each. */
G_STATIC_ASSERT(G_N_ELEMENTS(CUBE_ROWS) - 1 + 4 <= LINES);

struct page {
    struct menu *menu;
    const struct menu_facts *facts;
    struct panel_face *face;
    int line;
};

/* One of a row's choices. Both strings are its own. */
struct choice {
    char *text, *command;
    bool is_current;
};

static const struct setting *setting_of(const struct menu_row *row)
{
    struct error err;
    return setting_find(row->setting, &err);
}

static int count_choices(const struct menu_facts *facts, const struct menu_row *row)
{
    if (row->kind == ROW_DATASET)
        return (int)json_array_size(facts->datasets);
    if (row->kind == ROW_CUE)
        return facts->show ? show_cue_count(facts->show) : 0;
    return setting_of(row)->type == SETTING_CHOICE ? (int)g_strv_length((char **)setting_of(row)->choices) : 0;
}

static struct choice dataset_choice(const struct menu_facts *facts, const json_t *entry)
{
    const char *source = json_string_value(json_object_get(entry, "source"));
    const char *title = json_string_value(json_object_get(entry, "title"));
    bool is_show = g_strcmp0(json_string_value(json_object_get(entry, "kind")), "show") == 0;
    const char *remark = is_show ? " (show)" : json_is_true(json_object_get(entry, "model")) ? " (model)" : "";
    return (struct choice){g_strconcat(title ? title : source, remark, NULL),
                           words_join((char *[]){"open", (char *)source, NULL}),
                           g_str_equal(source, facts->show ? facts->show->source : facts->scene->look.data.source)};
}

static struct choice choice_of(const struct menu_facts *facts, const struct menu_row *row, int index)
{
    if (row->kind == ROW_DATASET)
        return dataset_choice(facts, json_array_get(facts->datasets, (size_t)index));
    if (row->kind == ROW_CUE)
        return (struct choice){g_strdup_printf("%d  %s", index + 1, show_cue(facts->show, index + 1)->title),
                               g_strdup_printf("cue %d", index + 1), index + 1 == facts->cue};
    const struct setting *setting = setting_of(row);
    return (struct choice){g_strdup(setting->choices[index]),
                           g_strdup_printf("set %s %s", setting->name, setting->choices[index]),
                           index == *(const int *)setting_member(setting, facts->scene)};
}

/* A setting's own help where the command names one, else the command's. */
static const char *help_for(char *const *words)
{
    struct error err;
    const struct setting *setting = words[1] && !g_str_equal(words[0], "open") ? setting_find(words[1], &err) : NULL;
    return setting ? setting->help : command_find(words[0], &err)->help;
}

static struct menu_target *add(struct page *page, int left, int width, enum item_style style, const char *text)
{
    struct panel_item *item = &page->face->items[page->face->count];
    struct menu_target *target = &page->menu->targets[page->face->count++];
    g_autofree char *printable = text_printable(text);
    *item = (struct panel_item){MARGIN + left, MARGIN + page->line * PITCH, width - GAP, PITCH - GAP, style, ""};
    g_strlcpy(item->text, printable, sizeof item->text);
    g_free(target->command);
    *target = (struct menu_target){.leads_to.is_turned = page->menu->place.is_turned,
                                   .leads_to.is_editing = page->menu->place.is_editing};
    return target;
}

static void add_command(struct page *page, int left, int width, struct choice choice)
{
    struct error err;
    g_auto(GStrv) words = words_split(choice.command, &err);
    bool is_barred = page->facts->is_for_visitor && !access_for_visitor(words, &err);
    struct menu_target *target = add(page, left, width,
                                     is_barred           ? ITEM_BARRED
                                     : choice.is_current ? ITEM_CHOSEN
                                                         : ITEM_BUTTON,
                                     choice.text);
    target->command = choice.command;
    target->help = help_for(words);
    g_free(choice.text);
}

static void add_arrows(struct page *page, char *back, char *forward)
{
    add_command(page, LABEL_WIDTH, ARROW_WIDTH, (struct choice){g_strdup("◀"), back, false});
    add_command(page, WIDTH + GAP - ARROW_WIDTH, ARROW_WIDTH, (struct choice){g_strdup("▶"), forward, false});
}

static char *value_of(const struct menu_facts *facts, const struct menu_row *row)
{
    if (row->kind == ROW_SETTING)
        return setting_format(setting_of(row), facts->scene);
    if (row->kind == ROW_DATASET || !facts->show)
        return g_strdup(facts->title);
    return g_strdup_printf("%d  %s", facts->cue, show_cue(facts->show, facts->cue)->title);
}

/* Its value leads to the list of its choices, if it has any. */
static void add_row(struct page *page, const struct menu_row *row)
{
    const struct menu_facts *facts = page->facts;
    int arrow = row->kind == ROW_DATASET ? 0 : ARROW_WIDTH;
    g_autofree char *value = value_of(facts, row);
    add(page, 0, LABEL_WIDTH, ITEM_LABEL, row->title);
    struct menu_target *target =
        add(page, LABEL_WIDTH + arrow, WIDTH + GAP - LABEL_WIDTH - 2 * arrow, ITEM_BUTTON, value);
    target->help = row->kind == ROW_SETTING ? setting_of(row)->help : "Choose from the list";
    if (count_choices(facts, row))
        target->leads_to = (struct menu_place){row, row->kind == ROW_CUE ? (facts->cue - 1) / LISTED * LISTED : 0,
                                               page->menu->place.is_turned, page->menu->place.is_editing};
    if (row->kind == ROW_CUE)
        add_arrows(page, g_strdup("back"), g_strdup("go"));
    else if (row->kind == ROW_SETTING)
        add_arrows(page, g_strdup_printf("step %s -1", row->setting), g_strdup_printf("step %s", row->setting));
    page->line++;
}

static void add_tools(struct page *page)
{
    bool may_edit = !page->facts->is_scenery && !page->facts->is_for_visitor;
    int width = (WIDTH + GAP) / (HAND_TOOL_PAINT + may_edit);
    for (int i = 0; i < HAND_TOOL_PAINT; i++)
        add_command(page, i * width, width, choice_of(page->facts, &TOOLS, i));
    if (may_edit) {
        enum item_style style = hand_tool_edits(page->facts->scene->hands_tool) ? ITEM_CHOSEN : ITEM_BUTTON;
        struct menu_target *target = add(page, HAND_TOOL_PAINT * width, width, style, "mask…");
        target->leads_to.is_editing = true;
        target->help = "Paint, erase and grow the mask";
    }
    page->line++;
}

static void add_buttons(struct page *page, const struct button buttons[MOST_BUTTONS])
{
    int count = 1;
    while (count < MOST_BUTTONS && buttons[count].title)
        count++;
    int width = (WIDTH + GAP) / count;
    for (int i = 0; i < count; i++)
        add_command(page, i * width, width,
                    (struct choice){g_strdup(buttons[i].title), g_strdup(buttons[i].command), false});
    page->line++;
}

static void add_turn(struct page *page, const char *text)
{
    add(page, 0, WIDTH + GAP, ITEM_BUTTON, text)->leads_to.is_turned ^= true;
    page->line++;
}

static void lay_out_first_page(struct page *page)
{
    add_tools(page);
    add_row(page, &DATASETS);
    if (page->facts->show)
        add_row(page, &CUES);
    else if (page->facts->source)
        add_turn(page, "Review the sources");
    for (const struct menu_row *row = page->facts->is_scenery ? SCENERY_ROWS : CUBE_ROWS; row->title; row++)
        add_row(page, row);
    page->line = LINES - 1;
    add_buttons(page, BUTTONS);
}

static void lay_out_review(struct page *page)
{
    add_tools(page);
    add_command(page, 0, ARROW_WIDTH, (struct choice){g_strdup("◀"), g_strdup("previous"), false});
    add(page, ARROW_WIDTH, WIDTH + GAP - 2 * ARROW_WIDTH, ITEM_LABEL, page->facts->source);
    add_command(page, WIDTH + GAP - ARROW_WIDTH, ARROW_WIDTH, (struct choice){g_strdup("▶"), g_strdup("next"), false});
    page->line++;
    for (size_t i = 0; i < G_N_ELEMENTS(REVIEW_BUTTONS); i++) {
        if (REVIEW_BUTTONS[i].heading) {
            add(page, 0, WIDTH, ITEM_LABEL, REVIEW_BUTTONS[i].heading);
            page->line++;
        }
        add_buttons(page, REVIEW_BUTTONS[i].buttons);
    }
    for (const struct menu_row *row = REVIEW_ROWS; row->title; row++)
        add_row(page, row);
    page->line = LINES - 1;
    add_turn(page, "Dataset and look");
}

static void lay_out_editing(struct page *page)
{
    const char *source = page->facts->scene->brush_source;
    add(page, 0, 2 * ARROW_WIDTH, ITEM_BUTTON, "Back")->leads_to.is_editing = false;
    add(page, 2 * ARROW_WIDTH, WIDTH - 4 * ARROW_WIDTH, ITEM_LABEL, "Edit the mask");
    page->line++;
    int width = (WIDTH + GAP) / (HAND_TOOL_COUNT - HAND_TOOL_PAINT);
    for (int tool = HAND_TOOL_PAINT; tool < HAND_TOOL_COUNT; tool++)
        add_command(page, (tool - HAND_TOOL_PAINT) * width, width, choice_of(page->facts, &TOOLS, tool));
    page->line++;
    width = (WIDTH + GAP) / 2;
    add_command(page, 0, width,
                (struct choice){g_strdup("Add to a source"), g_strdup("set brush.source auto"), !*source});
    add_command(
        page, width, width,
        (struct choice){g_strdup("Begin a new source"), g_strdup("set brush.source new"), g_str_equal(source, "new")});
    page->line++;
    for (const struct menu_row *row = EDITING_ROWS; row->title; row++)
        add_row(page, row);
    page->line++;
    for (size_t i = 0; i < G_N_ELEMENTS(EDITING_BUTTONS); i++)
        add_buttons(page, EDITING_BUTTONS[i]);
}

static void lay_out_list(struct page *page, struct menu_place place)
{
    int count = count_choices(page->facts, place.row), end = MIN(place.first + LISTED, count);
    g_autofree char *heading =
        count > LISTED ? g_strdup_printf("%s: %d to %d of %d", place.row->title, place.first + 1, end, count)
                       : g_strdup(place.row->title);
    add(page, 0, 2 * ARROW_WIDTH, ITEM_BUTTON, "Back");
    add(page, 2 * ARROW_WIDTH, WIDTH - 4 * ARROW_WIDTH, ITEM_LABEL, heading);
    if (place.first > 0)
        add(page, WIDTH + GAP - 2 * ARROW_WIDTH, ARROW_WIDTH, ITEM_BUTTON, "▲")->leads_to =
            (struct menu_place){place.row, place.first - LISTED, place.is_turned, place.is_editing};
    if (end < count)
        add(page, WIDTH + GAP - ARROW_WIDTH, ARROW_WIDTH, ITEM_BUTTON, "▼")->leads_to =
            (struct menu_place){place.row, end, place.is_turned, place.is_editing};
    for (int index = place.first; index < end; index++) {
        page->line++;
        add_command(page, 0, WIDTH + GAP, choice_of(page->facts, place.row, index));
    }
}

void menu_lay_out(struct menu *menu, const struct menu_facts *facts, struct panel_face *face)
{
    struct page page = {menu, facts, face, 0};
    *face = (struct panel_face){.pointed = face->pointed};
    /* The show may have ended under its list. */
    if (menu->place.row && menu->place.first >= count_choices(facts, menu->place.row))
        menu->place = (struct menu_place){0};
    if (menu->place.row)
        lay_out_list(&page, menu->place);
    else if (menu->place.is_editing)
        lay_out_editing(&page);
    else if (facts->source && !menu->place.is_turned)
        lay_out_review(&page);
    else
        lay_out_first_page(&page);
    const char *help = face->pointed >= 0 && face->pointed < face->count ? menu->targets[face->pointed].help : NULL;
    page.line = LINES;
    add(&page, 0, WIDTH, ITEM_NOTE, facts->news ? facts->news : help ? help : "Point, and pull the trigger");
    face->items[face->count - 1].height = FOOT_HEIGHT;
}

const char *menu_press(struct menu *menu, int item)
{
    menu->place = menu->targets[item].leads_to;
    return menu->targets[item].command;
}

void menu_clear(struct menu *menu)
{
    for (int i = 0; i < PANEL_MOST_ITEMS; i++)
        g_free(menu->targets[i].command);
    *menu = (struct menu){0};
}

#include "render/overlay/source_card.h"

#include "render/overlay/card_plots.h"
#include "render/overlay/card_words.h"
#include "render/overlay/markers.h"
#include "render/overlay/panels.h"
#include "scene/camera.h"

#include <inttypes.h>

enum { SMALLEST_EM = 10, MOST_COLUMN_ROWS = 6 };

/* In the card's ems. */
static const double WIDTH = 22, PADDING = 0.9, GAP = 0.65, PITCH = 1.22, LABEL_WIDTH = 5.1, SPECTRUM_HEIGHT = 7.4;
static const double FOOTER_HEIGHT = 1.9, STANDING_HEIGHT = 37, LEAST_SPECTRUM_HEIGHT = 5;
/* Of a window's width, and of its height: how far a source reaches to each side, and where a card ends that is over it.
 */
static const double WIDEST_SHARE = 0.27, SOURCE_REACH = 0.22, SHORT_CARD_FOOT = 0.62;
/* Of the overlay's type, which is large on a dome. */
static const double DOME_SHARE = 0.85;
static const struct ink INK_CARD = {0.075F, 0.085F, 0.115F, 1}, INK_RULE = {0.80F, 0.86F, 0.95F, 0.07F};

/* The card is written downward from the origin, and moved to its place once its height is known. */
struct face {
    const struct card *card;
    const struct tally *tally; /* NULL unless it is of the card's catalogue */
    struct sheet sheet;
    int em, small, tiny;
    double width;
    double top, floor; /* of what comes next, and how low that may reach */
};

const struct card *source_card_shown(const struct layout *layout)
{
    const struct scene *scene = &layout->desc->scene;
    const struct card *card = layout->desc->card;
    bool is_shown = card && scene->card == TOGGLE_ON && scene->overlay != OVERLAY_OFF &&
                    layout->detail == DETAIL_FULL && card->cube == layout->cube &&
                    card_is_of_scene(card, scene, card->catalogue);
    return is_shown ? card : NULL;
}

static enum verdict verdict_of(const struct face *face)
{
    return face->tally ? face->tally->rows[face->card->row].verdict : VERDICT_NONE;
}

/* Moves down past a row, if there is room for it, and gives its baseline. */
static bool take_row(struct face *face, double *baseline)
{
    if (face->top - PITCH * face->em < face->floor)
        return false;
    *baseline = face->top - 0.87 * face->em;
    face->top -= PITCH * face->em;
    return true;
}

static bool take_block(struct face *face, double height, struct area *area)
{
    double top = face->top - GAP * face->em;
    if (top - height < face->floor)
        return false;
    *area = area_between(0, top - height, face->width, top);
    face->top = top - height;
    return true;
}

static void draw_rule(struct face *face)
{
    double y = round(face->top - GAP * face->em / 2);
    sheet_line(&face->sheet, point_of(0, y - 0.5), point_of(face->width, y - 0.5), INK_RULE);
    face->top -= GAP * face->em;
}

static void write_heading(struct face *face)
{
    static const char *const words[VERDICT_COUNT] = {"No verdict", "Real", "Artefact", "Needs work"};
    const struct catalogue_row *row = card_row(face->card);
    int large = (int)lround(1.4 * face->em);
    double baseline = face->top - FONT_CAP_HEIGHT * large;
    enum verdict verdict = verdict_of(face);
    double used = !face->tally || !face->tally->summary.is_begun
                      ? 0
                      : sheet_write(&face->sheet, words[verdict], face->em, point_of(face->width, baseline), 1,
                                    face->width, marker_ink(verdict));
    if (used > 0)
        marker_add(&face->sheet, verdict, point_of(face->width - used - 0.8 * face->em, baseline + 0.37 * face->em),
                   0.38 * face->em, 1);
    g_autofree char *id = g_strdup_printf("%" PRId64, row->id);
    g_autofree char *title = g_strconcat(strlen(id) > 6 ? "" : "Source ", id, NULL);
    sheet_write(&face->sheet, title, strlen(id) > 14 ? face->em : large, point_of(0, baseline), 0,
                face->width - used - 1.4 * face->em, INK_TITLE);
    face->top = baseline - 0.4 * face->em;
    if (!g_str_equal(id, row->name) && take_row(face, &baseline))
        sheet_write(&face->sheet, row->name, face->small, point_of(0, baseline), 0, face->width, INK_TEXT);
    draw_rule(face);
}

static void write_fact(struct face *face, const char *label, const char *text, struct ink ink)
{
    double indent = LABEL_WIDTH * face->em, baseline;
    g_auto(GStrv) lines = font_wrap(face->sheet.font, text, face->small, face->width - indent, 2);
    for (char **line = lines; *line && take_row(face, &baseline); line++) {
        if (line == lines)
            sheet_write(&face->sheet, label, face->small, point_of(0, baseline), 0, indent, INK_QUIET);
        sheet_write(&face->sheet, *line, face->small, point_of(indent, baseline), 0, INFINITY, ink);
    }
}

static void write_facts(struct face *face)
{
    const struct card *card = face->card;
    g_auto(GStrv) facts = card_facts(card), flags = catalogue_flags(card->catalogue, card->row);
    g_autofree char *flagged = g_strjoinv("; ", flags);
    for (char **fact = facts; *fact; fact += 2)
        write_fact(face, fact[0], fact[1], INK_TITLE);
    write_fact(face, "No flux", card->measures ? "" : card->err.message, INK_MODEL);
    write_fact(face, "Flags", flagged, INK_MODEL);
    write_fact(face, "Note", face->tally ? face->tally->summary.note : "", INK_SLICE);
}

/* The spectrum gives up some height, if the maps then fit. */
static void draw_plots(struct face *face)
{
    double maps_height = card_maps_height(face->width, face->tiny);
    double spare_ems = (face->top - face->floor - maps_height - 1) / face->em - 2 * GAP;
    double ems = spare_ems < LEAST_SPECTRUM_HEIGHT ? SPECTRUM_HEIGHT : fmin(spare_ems, SPECTRUM_HEIGHT);
    struct area area;
    if (card_spectrum(face->card) && take_block(face, ems * face->em, &area))
        card_plot_spectrum(&face->sheet, &area, face->card, face->tiny);
    if (face->card->measures && take_block(face, maps_height, &area))
        card_plot_maps(&face->sheet, &area, face->card, face->tiny);
}

static void write_column(const struct face *face, const struct column *column, vec3 start, double width)
{
    g_autofree char *text = card_cell(face->card, column);
    double used = sheet_write(&face->sheet, column->name, face->tiny, start, 0, width / 2, INK_QUIET);
    sheet_write(&face->sheet, text, face->tiny, point_of(start.x + width, start.y), 1, width - used - face->tiny / 2.0,
                INK_TEXT);
}

/* In two files, as many as there is room for. */
static void write_columns(struct face *face)
{
    const struct catalogue *catalogue = face->card->catalogue;
    double pitch = 1.35 * face->tiny, width = face->width / 2 - face->em / 2.0;
    int room = 2 * (int)fmin((face->top - GAP * face->em - face->floor) / pitch, MOST_COLUMN_ROWS), written = 0;
    for (int rank = 0; rank < RANK_NAMING; rank++)
        for (int i = 0; i < table_column_count(catalogue->table) && written < room; i++) {
            if ((int)card_column_rank(catalogue, i) != rank)
                continue;
            if (!written)
                draw_rule(face);
            bool is_left = written++ % 2 == 0;
            face->top -= is_left ? pitch : 0;
            write_column(face, table_column(catalogue->table, i),
                         point_of(is_left ? 0 : face->width - width, face->top + 0.3 * face->tiny), width);
        }
}

/* The count of each verdict beside its marker, which makes it the markers' legend too. */
static void write_progress(struct face *face)
{
    const struct tally *tally = face->tally;
    int counts[VERDICT_COUNT] = {0};
    for (int row = 0; row < tally->catalogue->count; row++)
        counts[tally->rows[row].verdict] += tally->rows[row].verdict != VERDICT_NONE || !tally->rows[row].is_passed;
    draw_rule(face);
    face->top -= face->em;
    double x = 0, baseline = face->top + 0.1 * face->em;
    for (int i = 1; i <= VERDICT_COUNT; i++) {
        enum verdict verdict = (enum verdict)(i % VERDICT_COUNT);
        g_autofree char *count = g_strdup_printf("%d", counts[verdict]);
        marker_add(&face->sheet, verdict, point_of(x + 0.35 * face->em, baseline + 0.37 * face->small), 0.3 * face->em,
                   1);
        x += face->em;
        x += sheet_write(&face->sheet, count, face->small, point_of(x, baseline), 0, INFINITY, marker_ink(verdict)) +
             0.8 * face->em;
    }
    g_autofree char *place = g_strdup_printf("%d of %d", tally->summary.place, tally->summary.listed);
    if (tally->summary.place)
        sheet_write(&face->sheet, place, face->small, point_of(face->width, baseline), 1, face->width - x, INK_TEXT);
}

/* Returns the plate's area. Marks are left in the sheet's own pixels. */
static struct area write_face(const struct layout *layout, GArray *marks, int em, double most_height)
{
    const struct card *card = layout->desc->card;
    const struct tally *tally = layout->desc->tally;
    double padding = round(PADDING * em);
    struct face face = {.card = card,
                        .tally = tally && tally->catalogue == card->catalogue ? tally : NULL,
                        .sheet = {marks, layout->font, transform_identity(), false},
                        .em = em,
                        .small = (int)lround(0.87 * em),
                        .tiny = (int)lround(0.76 * em),
                        .width = round(WIDTH * em) - 2 * padding};
    bool has_progress = face.tally && face.tally->summary.is_begun;
    face.floor = 2 * padding - most_height + (has_progress ? FOOTER_HEIGHT * em : 0);
    write_heading(&face);
    write_facts(&face);
    draw_plots(&face);
    write_columns(&face);
    if (has_progress)
        write_progress(&face);
    return area_between(-padding, round(face.top - 0.8 * padding), face.width + padding, padding);
}

/* With the plate's top left corner at `corner` on the sheet. */
static struct area put_face(const struct sheet *sheet, const GArray *marks, struct area plate, vec3 corner)
{
    vec3 shift = vec3_sub(corner, vec3_add(plate.centre, point_of(-plate.width / 2, plate.height / 2)));
    struct sheet moved = *sheet;
    moved.to_room = transform_compose(sheet->to_room, transform_shift(shift));
    sheet_fill(&moved, &plate, INK_CARD);
    for (guint i = 0; i < marks->len; i++)
        sheet_add(&moved, g_array_index(marks, struct mark, i));
    plate.centre = vec3_add(plate.centre, shift);
    return plate;
}

/* Between the heading and the credit. In a narrow window it keeps to the corner, clear of the source. */
static void draw_in_window(const struct layout *layout, GArray *marks)
{
    double left = round(1.4 * layout->em), middle = round(layout->view.height / 2.0), top = middle, bottom = middle;
    double beside_source = layout->view.width / 2.0 - SOURCE_REACH * layout->view.height - left;
    int em = MIN(layout->em, MAX((int)(fmin(WIDEST_SHARE * layout->view.width, beside_source) / WIDTH), SMALLEST_EM));
    struct area room = area_between(left, bottom, left + WIDTH * em, top);
    for (; layout_is_free(layout, &room); room = area_between(left, bottom, left + WIDTH * em, top + em))
        top += round(em / 2.0);
    room = area_between(left, bottom, left + WIDTH * em, middle);
    for (; layout_is_free(layout, &room); room = area_between(left, bottom - em, left + WIDTH * em, middle))
        bottom -= round(em / 2.0);
    top -= round(em / 2.0);
    if (WIDTH * em > beside_source)
        bottom = fmax(bottom, SHORT_CARD_FOOT * layout->view.height);
    struct area plate = write_face(layout, marks, em, top - bottom);
    struct sheet sheet = layout_screen_sheet(layout, CAMERA_FOCUS_M);
    layout_take(layout, put_face(&sheet, marks, plate, point_of(left, top)));
}

/* Its top stays put from one source to the next. On a dome its foot keeps above the lowest legible altitude. */
static void draw_standing(const struct layout *layout, GArray *marks)
{
    int em = layout->desc->is_in_headset ? layout->em : MAX((int)lround(DOME_SHARE * layout->em), SMALLEST_EM);
    double height = STANDING_HEIGHT * em,
           half_deg = degrees_of(atan(radians(layout->em_deg) * height / layout->em / 2));
    struct layout raised = *layout;
    raised.panel_deg = fmax(layout->panel_deg, layout->caption_deg + half_deg);
    struct area plate = write_face(layout, marks, em, height);
    struct sheet sheet = panel_sheet(&raised, -1, plate.width / layout->em);
    put_face(&sheet, marks, plate, point_of(-plate.width / 2, round(height / 2)));
}

void source_card_draw(const struct layout *layout)
{
    if (!source_card_shown(layout))
        return;
    g_autoptr(GArray) marks = g_array_new(false, false, sizeof(struct mark));
    (layout->stands ? draw_standing : draw_in_window)(layout, marks);
}

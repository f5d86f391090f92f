#include "console/widgets/verdicts.h"

#include "console/connection.h"

enum { VERDICTS = 3, WORDY_WIDTH = 100, BAR_WIDTH = 16, WIDTH_FOR_BAR = 130 };

static const struct verdict_look looks[VERDICTS + 1] = {
    {"real", "✓", " ✓ REAL ", STYLE_DATA, STYLE_GO},
    {"artefact", "×", " × ARTEFACT ", STYLE_ERROR, STYLE_ALARM},
    {"edit", "◆", " ◆ NEEDS WORK ", STYLE_MARKER, STYLE_BADGE},
    {"none", "·", " no verdict ", STYLE_FAINT, STYLE_FAINT},
};

const struct verdict_look *verdict_look(const json_t *source)
{
    const struct verdict_look *look = looks;
    while (look < looks + VERDICTS && !g_str_equal(look->word, value_string(source, "verdict")))
        look++;
    return look;
}

struct area verdicts_draw_progress(struct area row, const json_t *review, int left)
{
    int width = row.width, total = left;
    for (int i = 0; i < VERDICTS; i++)
        total += value_integer(review, looks[i].word);
    area_take_right(&row, 1);
    g_autofree char *rest = left > 0 ? g_strdup_printf(" %d to go ", left) : g_strdup(" all done ");
    row = area_text_right(row, STYLE_STRONG, rest);
    if (width >= WIDTH_FOR_BAR && total > 0)
        area_progress(area_take_right(&row, BAR_WIDTH), 1 - (double)left / total);
    for (int i = VERDICTS - 1; i >= 0; i--) {
        int count = value_integer(review, looks[i].word);
        g_autofree char *text = width >= WORDY_WIDTH
                                    ? g_strdup_printf(" %s %d %s ", looks[i].glyph, count, looks[i].word)
                                    : g_strdup_printf(" %s %d ", looks[i].glyph, count);
        row = area_text_right(row, looks[i].style, text);
    }
    return row;
}

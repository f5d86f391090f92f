#include "console/widgets/question.h"

enum { WIDTH = 56, MARGIN = 3 };

void question_ask(struct question *question, const char *title, const char *consequence, char *const *words)
{
    question_clear(question);
    *question = (struct question){title, consequence, g_strdupv((char **)words)};
}

void question_clear(struct question *question)
{
    g_strfreev(question->words);
    *question = (struct question){0};
}

void question_draw(const struct question *question, struct area area)
{
    struct area box = area_part(area, MAX(area.width - WIDTH, 0) / 2, 0, WIDTH, area.height);
    int text_width = box.width - 2 * MARGIN;
    int rows = area_paragraph_height(area_part(box, 0, 0, text_width, 0), question->consequence) + 6;
    box = area_part(box, 0, MAX(box.height - rows, 0) / 2, box.width, rows);
    area_fill(box, STYLE_BADGE, " ");
    area_text(box, MARGIN, 0, STYLE_BADGE, question->title);
    area_fill(area_part(box, 1, 1, box.width - 2, rows - 2), STYLE_PLAIN, " ");
    struct area inside = area_part(box, MARGIN, 2, text_width, rows);
    int y = area_paragraph(inside, 0, STYLE_PLAIN, question->consequence) + 1;
    int x = area_key(inside, 0, y, STYLE_PLAIN, "y", "Yes");
    area_key(inside, x + 6, y, STYLE_PLAIN, "n", "No, carry on");
}

/* Catalogues, filters and the review file. */
#include "fuzz.h"

#include "catalogue/formats.h"
#include "cube/fits.h"
#include "review/shortlist.h"

static struct catalogue *parse(const char *bytes, size_t size, struct error *err)
{
    static struct cube *cube;
    cube = cube ? cube : fits_open_cube(&(struct fits_desc){.path = "a.fits"}, err);
    REQUIRE(cube);
    struct catalogue *catalogue = catalogue_parse("input", bytes, size, cube, err);
    for (int row = 0; catalogue && row < catalogue->count; row++) {
        const struct catalogue_row *entry = catalogue->rows + row;
        REQUIRE(catalogue_find(catalogue, entry->id) == row && g_utf8_validate(entry->name, -1, NULL));
        for (int axis = 0; axis < 3 && !entry->is_outside; axis++) {
            int start = entry->bounds.start[axis], length = entry->bounds.size[axis];
            REQUIRE(start >= 0 && length > 0 && start + length <= cube->shape[axis]);
        }
    }
    return catalogue;
}

/* Whatever is read can be exported, and that read again. */
bool fuzz_catalogue(struct input input)
{
    struct error err = {0};
    struct catalogue *catalogue = parse(input.text, input.size, &err);
    if (!is_accepted(catalogue, &err))
        return false;
    g_autoptr(GString) xml = table_format_votable(catalogue->table, ""), csv = table_format_csv(catalogue->table);
    struct table *again = table_parse(xml->str, xml->len, &err);
    REQUIRE(again && again->row_count == catalogue->count && again->columns->len == catalogue->table->columns->len);
    REQUIRE(g_utf8_validate(csv->str, (gssize)csv->len, NULL));
    table_destroy(again);
    catalogue_unref(catalogue);
    return true;
}

static const struct catalogue *usual_catalogue(void)
{
    static const char text[] = "id,name,x,y,f_sum\n1,a b,1,2,0.5\n2,,3,4,\n3,c,50,6,-2\n";
    static struct catalogue *catalogue;
    return catalogue = catalogue ? catalogue : parse(text, strlen(text), &(struct error){0});
}

bool fuzz_filter(struct input input)
{
    struct error err = {0};
    g_autoptr(GArray) rows =
        shortlist_make(&(struct shortlist_desc){usual_catalogue(), .sort = "f_sum", .filter = input.text}, &err);
    return is_accepted(rows, &err);
}

bool fuzz_review(struct input input)
{
    struct error err = {0};
    struct verdicts *verdicts = verdicts_read(input_save(input, "input.review"), usual_catalogue(), &err);
    bool ok = is_accepted(verdicts, &err);
    for (enum verdict verdict = 0; ok && verdict < VERDICT_COUNT; verdict++)
        REQUIRE(verdicts_summary(verdicts).counts[verdict] >= 0);
    verdicts_close(verdicts);
    return ok;
}

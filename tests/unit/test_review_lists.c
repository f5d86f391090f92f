/* The review file, and sorting and filtering. */
#include "catalogue/of_mask.h"
#include "review/shortlist.h"
#include "unit.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const char SOURCES[] = "id,name,x,y,z,f_sum,flag,n_pix\n"
                              "1,S10,1,1,1,2.5,0,9\n"
                              "2,S9 east,2,2,2,,5,9\n"
                              "9007199254740993,Ring,3,3,3,-1,0,9\n"
                              "9007199254740992,or,40,4,4,2.5,24,9\n"
                              "5,s2,5,5,5,1e3,0,9\n";

struct fixture {
    char *folder, *path;
    struct cube *cube;
    struct catalogue *catalogue;
    struct error err;
};

static struct catalogue *parse(struct fixture *self, const char *text)
{
    struct catalogue *catalogue = catalogue_parse("sources", text, strlen(text), self->cube, &self->err);
    if (!catalogue)
        fail_msg("%s", self->err.message);
    return catalogue;
}

static int set_up(void **state)
{
    struct fixture *self = *state = g_new0(struct fixture, 1);
    self->folder = g_dir_make_tmp("vitrine-XXXXXX", NULL);
    self->path = g_build_filename(self->folder, "a.review", NULL);
    self->cube = cube_create((int[]){10, 10, 10}, (struct cube_reader){.close = g_free});
    self->catalogue = parse(self, SOURCES);
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *self = *state;
    g_remove(self->path);
    g_remove(self->folder);
    g_free(self->path);
    g_free(self->folder);
    catalogue_unref(self->catalogue);
    cube_unref(self->cube);
    g_free(self);
    return 0;
}

static struct verdicts *open_review(struct fixture *self)
{
    return verdicts_open(self->path, "cube", self->catalogue, &self->err);
}

static bool record(struct fixture *self, struct verdicts *verdicts, const struct verdicts_change *change)
{
    struct receipt *receipt = verdicts_record(verdicts, change);
    enum saving saving;
    while ((saving = receipt_state(receipt, &self->err)) == SAVING_WAITS)
        g_usleep(100);
    receipt_release(receipt);
    return saving == SAVING_DONE;
}

static bool judge(struct fixture *self, struct verdicts *verdicts, int64_t id, enum verdict verdict, const char *note)
{
    return record(self, verdicts, &(struct verdicts_change){.id = id, .verdict = &verdict, .note = note, .place = &id});
}

static void assert_said(const struct fixture *self, const char *words)
{
    if (!strstr(self->err.message, words))
        fail_msg("'%s' lacks '%s'", self->err.message, words);
}

TEST(every_acknowledged_verdict_survives_a_kill)
{
    enum { ACKNOWLEDGED = 20 };
    struct fixture *self = *state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        struct verdicts *verdicts = open_review(self);
        for (int64_t id = 100;
             verdicts && judge(self, verdicts, id, VERDICT_REAL, "seen") && write(ends[1], "", 1) > 0;)
            id++;
        _exit(1);
    }
    close(ends[1]);
    int count = 0;
    for (char byte; read(ends[0], &byte, 1) == 1;)
        if (++count == ACKNOWLEDGED)
            kill(child, SIGKILL);
    close(ends[0]);
    waitpid(child, NULL, 0);
    struct verdicts *verdicts = open_review(self);
    assert_true(verdicts && count >= ACKNOWLEDGED);
    for (int i = 0; i < count; i++)
        assert_string_equal(verdicts_get(verdicts, 100 + i).note, "seen");
    assert_in_range(verdicts_summary(verdicts).place, 99 + count, 100 + count);
    verdicts_close(verdicts);
}

TEST(a_last_line_torn_anywhere_is_dropped_and_the_review_goes_on)
{
    struct fixture *self = *state;
    struct verdicts *verdicts = open_review(self);
    assert_true(judge(self, verdicts, 1, VERDICT_REAL, NULL) && judge(self, verdicts, 2, VERDICT_EDIT, "é \"a\"\n}"));
    verdicts_close(verdicts);
    g_autofree char *text = NULL;
    gsize size;
    assert_true(g_file_get_contents(self->path, &text, &size, NULL));
    gsize last_line = (gsize)(g_strrstr_len(text, (gssize)size - 1, "\n") + 1 - text);
    for (gsize cut = size - 1; cut > last_line; cut -= cut > size - 3 ? 1 : 7) {
        assert_true(g_file_set_contents(self->path, text, (gssize)cut, NULL));
        assert_non_null(verdicts = open_review(self));
        assert_true(judge(self, verdicts, 5, VERDICT_ARTEFACT, NULL));
        verdicts_close(verdicts);
        assert_non_null(verdicts = verdicts_read(self->path, self->catalogue, &self->err));
        int expected[VERDICT_COUNT] = {[VERDICT_REAL] = 1, [VERDICT_ARTEFACT] = 1, [VERDICT_EDIT] = cut == size - 1};
        struct verdicts_summary summary = verdicts_summary(verdicts);
        assert_memory_equal(summary.counts, expected, sizeof expected);
        verdicts_close(verdicts);
    }
}

TEST(a_review_resumes_with_its_place_order_and_filter)
{
    struct fixture *self = *state;
    struct verdicts *verdicts = open_review(self);
    assert_false(verdicts_summary(verdicts).has_place);
    assert_true(judge(self, verdicts, 2, VERDICT_REAL, "kept") && judge(self, verdicts, 2, VERDICT_NONE, NULL));
    /* Closing writes what nobody has waited for. */
    receipt_release(
        verdicts_record(verdicts, &(struct verdicts_change){.sort = "x", .descending = true, .filter = "S"}));
    verdicts_close(verdicts);
    struct verdicts_summary summary = verdicts_summary(verdicts = open_review(self));
    assert_true(summary.has_place && summary.place == 2 && summary.descending && summary.counts[VERDICT_REAL] == 0);
    assert_string_equal(summary.sort, "x");
    assert_string_equal(summary.filter, "S");
    assert_string_equal(verdicts_get(verdicts, 2).note, "kept");
    verdicts_close(verdicts);
}

TEST(a_second_writer_is_refused_but_a_reader_is_not)
{
    struct fixture *self = *state;
    struct verdicts *first = open_review(self);
    assert_true(judge(self, first, 1, VERDICT_REAL, NULL));
    assert_null(open_review(self));
    assert_said(self, "in use by another Vitrine");
    struct verdicts *reader = verdicts_read(self->path, self->catalogue, &self->err);
    assert_int_equal(verdicts_get(reader, 1).verdict, VERDICT_REAL);
    verdicts_close(reader);
    verdicts_close(first);
}

TEST(some_other_file_is_left_alone)
{
    struct fixture *self = *state;
    for (const char *const *text = (const char *[]){SOURCES, "one line with no end", NULL}; *text; text++) {
        assert_true(g_file_set_contents(self->path, *text, -1, NULL));
        assert_null(open_review(self));
        assert_said(self, "not a review file");
        g_autofree char *after = NULL;
        assert_true(g_file_get_contents(self->path, &after, NULL, NULL));
        assert_string_equal(after, *text);
    }
}

TEST(what_cannot_be_written_is_not_acknowledged_and_spoils_nothing)
{
    struct fixture *self = *state;
    struct verdicts *verdicts = open_review(self);
    g_autofree char *note = g_strnfill(NOTE_MAX_BYTES + 1, 'a');
    assert_false(judge(self, verdicts, 1, VERDICT_REAL, note));
    assert_said(self, "too long");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){500, usual.rlim_max});
    bool is_saved = judge(self, verdicts, 1, VERDICT_REAL, note + 1);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(is_saved);
    assert_int_equal(verdicts_get(verdicts, 1).verdict, VERDICT_NONE);
    assert_true(judge(self, verdicts, 2, VERDICT_EDIT, NULL));
    verdicts_close(verdicts);
    assert_non_null(verdicts = open_review(self));
    assert_int_equal(verdicts_summary(verdicts).revision, 1);
    g_remove(self->path);
    assert_false(judge(self, verdicts, 1, VERDICT_REAL, NULL));
    assert_said(self, "deleted");
    verdicts_close(verdicts);
}

TEST(the_usual_file_follows_the_sources_and_not_their_folder_or_format)
{
    struct fixture *self = *state;
    static const char *const texts[] = {"id,x,y\n1,2.5,3\n", "y;x;id;f\n3,00001;2,49999;1;7\n", "id,x,y\n1,7,3\n"};
    char *paths[3];
    for (int i = 0; i < 3; i++) {
        struct catalogue *catalogue = parse(self, texts[i]);
        paths[i] = verdicts_default_path(i ? "/a/cube.fits" : "/b/cube.fits", catalogue);
        catalogue_unref(catalogue);
    }
    assert_string_equal(paths[0], paths[1]);
    assert_string_not_equal(paths[0], paths[2]);
    for (int i = 0; i < 3; i++)
        g_free(paths[i]);
}

TEST(filters_and_orders_give_these_rows)
{
    static const struct {
        const char *filter, *sort;
        bool descending;
        const char *rows;
    } cases[] = {
        {" ", NULL, false, "01234"},
        {NULL, "f_sum", false, "20341"},
        {NULL, "F_SUM", true, "40321"},
        {NULL, "id", true, "23410"},
        {"s", "name", false, "104"},
        {NULL, "verdict", false, "21340"},
        {"f_sum > 2 and verdict = none", NULL, false, "34"},
        {"f_sum>=2.5 f_sum<=2.5", NULL, false, "03"},
        {"f_sum != 2.5", NULL, false, "24"},
        {"f_sum = none", NULL, false, "1"},
        {"id = 9007199254740993", NULL, false, "2"},
        {"5", NULL, false, "4"},
        {"x = 1 or x = 2 and flag = 0 or ring", NULL, false, "02"},
        {"(x = 1 or x = 2) and not flag = 0", NULL, false, "1"},
        {"'9 EAST' || \"or\"", NULL, false, "13"},
        {"note ~ tail", NULL, false, "2"},
        {"verdict == artifact", NULL, false, "2"},
        {"outside = yes", NULL, false, "3"},
        {"nothing", "x", false, ""},
    };
    struct fixture *self = *state;
    struct verdicts *verdicts = open_review(self);
    assert_true(judge(self, verdicts, 1, VERDICT_REAL, NULL));
    assert_true(judge(self, verdicts, 9007199254740993, VERDICT_ARTEFACT, "a Tail"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct shortlist_desc desc = {self->catalogue, verdicts, cases[i].sort, cases[i].descending, cases[i].filter};
        g_autoptr(GArray) rows = shortlist_make(&desc, &self->err);
        char digits[8] = "";
        for (guint row = 0; rows && row < rows->len; row++)
            digits[row] = (char)('0' + g_array_index(rows, int, row));
        if (!rows || strcmp(digits, cases[i].rows) != 0)
            fail_msg("case %zu gives '%s'", i, rows ? digits : self->err.message);
    }
    verdicts_close(verdicts);
}

TEST(a_faulty_filter_is_refused_with_the_cause)
{
    static const char *const cases[][2] = {
        {"fsum > 2", "f_sum"},
        {"name > 2", "holds text"},
        {"f_sum >", "a value at its end"},
        {"f_sum > 2,5", "not '2,5'"},
        {"(x > 1", "closing bracket"},
        {"x > 1)", "opening bracket"},
        {"name = 'S", "closing quote"},
        {"verdict = good", "artefact"},
        {"x > 1 and", "a column or a word"},
        {"((((((((((((((((((((((x", "too many brackets"},
    };
    struct fixture *self = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_null(shortlist_make(&(struct shortlist_desc){self->catalogue, .filter = cases[i][0]}, &self->err));
        assert_said(self, cases[i][1]);
    }
}

TEST(flags_are_put_in_words)
{
    struct fixture *self = *state;
    static const char *const expected[] = {"", "at the sky edge, beside blanks", "", "beside another source, flag 24"};
    for (int row = 0; row < 4; row++) {
        g_auto(GStrv) words = catalogue_flags(self->catalogue, row);
        g_autofree char *joined = g_strjoinv(", ", words);
        assert_string_equal(joined, expected[row]);
    }
}

TEST(a_painted_source_gets_a_row_and_one_that_the_catalogue_left_out_does_not)
{
    struct fixture *self = *state;
    struct labels_builder *builder = labels_begin(self->cube->shape);
    labels_add(builder, 0, 0, (struct label_run){0, 1, 6});
    struct labels *original = labels_finish(builder);
    struct labels *edited = labels_edit(original, &(struct label_span){8, 9, {2, 3, 77}}, 1);
    struct catalogue *longer = catalogue_with_edits(self->catalogue, original, edited, &self->err);
    assert_int_equal(longer->count, 6);
    assert_int_equal(catalogue_find(longer, 77), 5);
    assert_memory_equal(longer->rows[5].voxel, ((double[]){3, 8, 9}), sizeof(double[3]));
    assert_string_equal(column_text(table_column(longer->table, 0), 5), "77");
    assert_string_equal(longer->rows[2].name, "Ring");
    assert_ptr_equal(catalogue_source(longer, 5, edited), labels_find(edited, 77));
    catalogue_unref(longer);
    labels_unref(edited);
    labels_unref(original);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(every_acknowledged_verdict_survives_a_kill),
        WITH_FIXTURE(a_last_line_torn_anywhere_is_dropped_and_the_review_goes_on),
        WITH_FIXTURE(a_review_resumes_with_its_place_order_and_filter),
        WITH_FIXTURE(a_second_writer_is_refused_but_a_reader_is_not),
        WITH_FIXTURE(some_other_file_is_left_alone),
        WITH_FIXTURE(what_cannot_be_written_is_not_acknowledged_and_spoils_nothing),
        WITH_FIXTURE(the_usual_file_follows_the_sources_and_not_their_folder_or_format),
        WITH_FIXTURE(filters_and_orders_give_these_rows),
        WITH_FIXTURE(a_faulty_filter_is_refused_with_the_cause),
        WITH_FIXTURE(flags_are_put_in_words),
        WITH_FIXTURE(a_painted_source_gets_a_row_and_one_that_the_catalogue_left_out_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

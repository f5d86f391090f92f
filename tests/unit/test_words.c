#include "unit.h"

#include "base/json_line.h"
#include "base/words.h"

#include <glib.h>
#include <string.h>

static void assert_splits(const char *line, const char *expected)
{
    struct error err;
    g_auto(GStrv) words = words_split(line, &err);
    assert_non_null(words);
    g_autofree char *found = g_strjoinv("|", words);
    assert_string_equal(found, expected);
}

static void assert_refused(const char *line, const char *cause)
{
    struct error err;
    assert_null(words_split(line, &err));
    assert_non_null(strstr(err.message, cause));
}

TEST(splits_at_spaces_outside_quotes)
{
    assert_splits("  set \t opacity  -0.5 ", "set|opacity|-0.5");
    assert_splits("open \"my cube.fits\" \"\" x", "open|my cube.fits||x");
    assert_splits("a\"b c\"d", "ab cd");
    assert_splits(" ", "");
}

TEST(escapes_work_only_inside_quotes)
{
    assert_splits("\"a\\\"b\\\\c\\n\\x41\\ \"", "a\"b\\c\nA ");
    assert_splits("a\\n", "a\\n");
}

TEST(faults_name_their_cause)
{
    assert_refused("open \"a b", "never closed");
    assert_refused("\"a\\\"", "never closed");
    assert_refused("\"a\\", "never closed");
    assert_refused("\"\\q\"", "unknown escape \\q");
    assert_refused("\"\\x0\"", "hexadecimal");
    assert_refused("\"\\x00\"", "hexadecimal");
}

TEST(only_words_that_need_quotes_get_them)
{
    g_autofree char *line = words_join((char *[]){"open", "é[1].fits", "a b", "", "x\nquit", NULL});
    assert_string_equal(line, "open é[1].fits \"a b\" \"\" \"x\\nquit\"");
}

TEST(any_bytes_survive_as_one_line_of_utf8)
{
    for (int first = 1; first < 256; first++) {
        for (int second = 0; second < 256; second++) {
            char *words[] = {(char[]){(char)first, (char)second, 0}, "end", NULL};
            g_autofree char *line = words_join(words);
            assert_true(g_utf8_validate(line, -1, NULL));
            assert_null(strpbrk(line, "\r\n"));
            struct error err;
            g_auto(GStrv) back = words_split(line, &err);
            assert_true(back && g_strv_equal((const char **)back, (const char **)words));
        }
    }
}

TEST(json_reals_are_short_and_exact_and_strings_untouched)
{
    json_auto_t *value = json_pack("[fffffIsb]", 0.1, 30.0, -1e-20, 0.1 + 0.2, 1e300, (json_int_t)9007199254740993,
                                   "\"0.10000000000000001\n\\", true);
    g_autofree char *line = json_line(value);
    assert_string_equal(line, "[0.1,30,-1e-20,0.30000000000000004,1e+300,9007199254740993,"
                              "\"\\\"0.10000000000000001\\n\\\\\",true]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_at_spaces_outside_quotes),
        cmocka_unit_test(escapes_work_only_inside_quotes),
        cmocka_unit_test(faults_name_their_cause),
        cmocka_unit_test(only_words_that_need_quotes_get_them),
        cmocka_unit_test(any_bytes_survive_as_one_line_of_utf8),
        cmocka_unit_test(json_reals_are_short_and_exact_and_strings_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* libFuzzer's way in. tests/fuzz/__main__.py starts it. */
#include "fuzz.h"

#include <stdint.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

int LLVMFuzzerInitialize(const int *count G_GNUC_UNUSED, char ***arguments G_GNUC_UNUSED)
{
    fuzz_start(g_getenv("VITRINE_FUZZ_TARGET"), g_getenv("VITRINE_FUZZ_FOLDER"));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run(bytes, size);
    return 0;
}

static bool is_of_number(char byte)
{
    return byte && strchr("0123456789.-", byte);
}

static bool is_of_word(char byte)
{
    return g_ascii_isalpha(byte);
}

static bool is_of_line(char byte)
{
    return byte != '\n';
}

struct token {
    gssize start, length;
};

/* The first run of such bytes from a random place on. */
static struct token pick(const GString *text, bool (*belongs)(char byte), GRand *random)
{
    gssize start = g_rand_int_range(random, 0, (int)text->len + 1), size = (gssize)text->len;
    while (start < size && !belongs(text->str[start]))
        start++;
    gssize end = start;
    while (start > 0 && belongs(text->str[start - 1]))
        start--;
    while (end < size && belongs(text->str[end]))
        end++;
    return (struct token){start, end - start};
}

/* A changed byte seldom gets past the syntax. So half of the changes make a number extreme, or copy a word or a line
 * over another. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static const char *const extremes[] = {"0",      "-1",         "1",           "2",          "90",
                                           "180",    "360",        "0.001",       "1000",       "1e6",
                                           "1e-6",   "1e9",        "1e12",        "-1e12",      "1e30",
                                           "1e-30",  "1e38",       "1e-45",       "1e308",      "-1e308",
                                           "5e-324", "2147483647", "-2147483648", "4294967296", "9223372036854775807"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int kind = g_rand_int_range(random, 0, 8);
    if (kind >= 4)
        return LLVMFuzzerMutate(bytes, size, room);
    bool (*belongs)(char) = kind < 2 ? is_of_number : kind == 2 ? is_of_word : is_of_line;
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)size);
    struct token old = pick(text, belongs, random), other = pick(text, belongs, random);
    g_string_erase(text, old.start, old.length);
    if (kind < 2)
        g_string_insert(text, old.start, extremes[g_rand_int_range(random, 0, G_N_ELEMENTS(extremes))]);
    else
        g_string_insert_len(text, old.start, (const char *)bytes + other.start, other.length);
    memcpy(bytes, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}

/* Runs a fuzz target on given inputs, with any compiler, and prints whether each was accepted:
 *     replay TARGET FOLDER INPUT... */
#include "fuzz.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    REQUIRE(count > 3);
    fuzz_start(arguments[1], arguments[2]);
    for (int i = 3; i < count; i++) {
        g_autofree char *bytes = NULL;
        size_t size;
        REQUIRE(g_file_get_contents(arguments[i], &bytes, &size, NULL));
        fprintf(stderr, "%s\n", arguments[i]);
        puts(fuzz_run(bytes, size) ? "accepted" : "refused");
    }
    return 0;
}

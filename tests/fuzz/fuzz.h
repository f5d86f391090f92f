/* Fuzz targets: each hands any bytes to one reader, and aborts if a promise of that reader is broken. */
#pragma once

#include "base/error.h"

#include <glib.h>

struct input {
    const char *text; /* a NUL follows its `size` bytes */
    size_t size;
};

/* Unlike g_assert, it is never compiled away. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(G_STRLOC ": " #condition))
_Noreturn void fuzz_fail(const char *promise);

/* Writes the input to a file of this name in the working folder, and returns the name. */
const char *input_save(struct input input, const char *name);
/* Passes on whether a reader succeeded. If it failed, it must have said why. */
bool is_accepted(bool ok, const struct error *err);

/* Each returns whether the reader accepted the input. */
bool fuzz_command(struct input input);
bool fuzz_socket(struct input input);
bool fuzz_osc(struct input input);
bool fuzz_level(struct input input);
bool fuzz_resume(struct input input);
bool fuzz_controls(struct input input);
bool fuzz_mesh(struct input input);
bool fuzz_venue(struct input input);
bool fuzz_show(struct input input);
bool fuzz_dataset(struct input input);
bool fuzz_graph(struct input input);
bool fuzz_obj(struct input input);
bool fuzz_image(struct input input);
bool fuzz_stars(struct input input);
bool fuzz_catalogue(struct input input);
bool fuzz_filter(struct input input);
bool fuzz_edits(struct input input);
bool fuzz_review(struct input input);
bool fuzz_header(struct input input);
bool fuzz_fits(struct input input);

/* Chooses the target, and moves to the folder that holds the files which inputs name (seeds.py). */
void fuzz_start(const char *target, const char *folder);
bool fuzz_run(const void *bytes, size_t size);

#include "fuzz.h"

#include <stdio.h>
#include <unistd.h>

static const struct target {
    const char *name;
    bool (*run)(struct input input);
} targets[] = {
    {"command", fuzz_command},     {"socket", fuzz_socket},     {"osc", fuzz_osc},       {"level", fuzz_level},
    {"resume", fuzz_resume},       {"controls", fuzz_controls}, {"mesh", fuzz_mesh},     {"venue", fuzz_venue},
    {"show", fuzz_show},           {"dataset", fuzz_dataset},   {"graph", fuzz_graph},   {"obj", fuzz_obj},
    {"image", fuzz_image},         {"stars", fuzz_stars},       {"header", fuzz_header}, {"fits", fuzz_fits},
    {"catalogue", fuzz_catalogue}, {"filter", fuzz_filter},     {"edits", fuzz_edits},   {"review", fuzz_review},
};

static const struct target *chosen;

void fuzz_fail(const char *promise)
{
    fprintf(stderr, "broken: %s\n", promise);
    abort();
}

static void fail_on_log(const char *domain G_GNUC_UNUSED, GLogLevelFlags level, const char *message,
                        void *unused G_GNUC_UNUSED)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
        fuzz_fail(message);
}

const char *input_save(struct input input, const char *name)
{
    unlink(name); /* GLib 2.74 would leave the end of a longer file */
    REQUIRE(g_file_set_contents_full(name, input.text, (gssize)input.size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return name;
}

bool is_accepted(bool ok, const struct error *err)
{
    REQUIRE(ok || *err->message);
    return ok;
}

void fuzz_start(const char *target, const char *folder)
{
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_strcmp0(targets[i].name, target) == 0)
            chosen = &targets[i];
    REQUIRE(chosen && folder && chdir(folder) == 0);
    g_autofree char *here = g_get_current_dir();
    for (const char *const *name = (const char *[]){"HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", NULL}; *name; name++)
        g_setenv(*name, here, true);
    /* That is how GLib reports a bad argument. */
    g_log_set_default_handler(fail_on_log, NULL);
}

bool fuzz_run(const void *bytes, size_t size)
{
    g_autofree char *text = g_malloc0(size + 1);
    if (size)
        memcpy(text, bytes, size);
    return chosen->run((struct input){text, size});
}

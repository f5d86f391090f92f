#include "control/review/letter.h"

#include "base/job.h"
#include "base/json_line.h"

#include <glib.h>

struct letter {
    json_t *value;
    char *text;
    struct job *job;
};

static void write_letter(void *context)
{
    struct letter *letter = context;
    letter->text = json_line(letter->value);
    json_decref(letter->value);
}

struct letter *letter_start(json_t *value)
{
    struct letter *letter = g_new0(struct letter, 1);
    letter->value = value;
    letter->job = job_start(write_letter, letter);
    return letter;
}

const char *letter_text(const struct letter *letter)
{
    return job_is_done(letter->job) ? letter->text : NULL;
}

void letter_destroy(struct letter *letter)
{
    if (!letter)
        return;
    job_finish(letter->job);
    g_free(letter->text);
    g_free(letter);
}

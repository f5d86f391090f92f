/* Draws states from the table of settings, and checks that each renders soundly, or survives each way of saving it:
 *     random_states render|save SEED LOOKS VARIATIONS SOURCE VENUE|none [NAME=VALUE]...
 * A look has its own choices, and so its own shaders; the first has the defaults. Its variations differ only in
 * numbers. Cues are recorded under XDG_DATA_HOME. It prints how many states there were, and how many had any light. */
#include "base/json_line.h"
#include "base/text.h"
#include "control/exhibit/snapshot.h"
#include "show/recording.h"

#include <stdio.h>
#include <unistd.h>

struct trial {
    GRand *random;
    struct scene start; /* with the files that were named */
    struct content *content;
    struct venue *venue;
    struct renderer *renderer; /* NULL when saving */
    struct error gl_error;
    struct still *still;
    bool is_lit;
    int states, lit;
};

static bool one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

/* The ends of the range, any magnitude between them, and often the small numbers that keep the cube in view. */
static double draw_number(GRand *random, double min, double max)
{
    double sign = min < 0 && one_in(random, 2) ? -1 : 1;
    double numbers[] = {min,
                        max,
                        0,
                        g_rand_double_range(random, min, max),
                        sign * max * pow(10, g_rand_double_range(random, -12, 0)),
                        sign * 90 * g_rand_int_range(random, 0, 4),
                        sign * g_rand_double_range(random, 0, 2),
                        sign * g_rand_double_range(random, 0, 30)};
    double number = numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))];
    return CLAMP(number, min, max);
}

static char *draw_level(GRand *random)
{
    static const char *const units[] = {"%", "", "sigma"};
    int unit = g_rand_int_range(random, 0, 3);
    double most = !unit || one_in(random, 2) ? 100 : one_in(random, 2) ? 1e40 : 1e307;
    return g_strconcat(number_format(draw_number(random, unit ? -most : 0, most)).text, units[unit], NULL);
}

static char *draw_numbers(GRand *random, const struct setting *setting)
{
    GString *text = g_string_new(NULL);
    double least = setting->min;
    for (int i = 0; i < MAX(setting->count, 1); i++) {
        double number = draw_number(random, least, setting->max);
        if (setting->flags & SETTING_WHOLE_RANGE)
            least = number = floor(i || one_in(random, 8) ? number : fmod(number, 12));
        g_string_append_printf(text, "%s%s", i ? "," : "", number_format(number).text);
    }
    return g_string_free(text, false);
}

static char *draw_text(GRand *random, const struct setting *setting)
{
    int words = setting->choices ? (int)g_strv_length((char **)setting->choices) : 0;
    if (words && (setting->type == SETTING_CHOICE || one_in(random, 4)))
        return g_strdup(setting->choices[g_rand_int_range(random, 0, words)]);
    return setting->type == SETTING_LEVEL ? draw_level(random) : draw_numbers(random, setting);
}

/* With every setting drawn at once, nearly every picture would be black. Names are left as they were given. */
static void draw_settings(guint32 seed, bool is_new_look, struct scene *scene)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        /* A stream for each, so that a new row in the table leaves the others as they were. */
        g_autoptr(GRand) random = g_rand_new_with_seed_array((guint32[]){seed, g_str_hash(setting->name)}, 2);
        bool is_of_look =
            setting->type == SETTING_CHOICE || setting->flags & (SETTING_LOADS_DATA | SETTING_WHOLE_RANGE);
        int rarity = !is_of_look ? 8 : setting->flags & (SETTING_OF_SITE | SETTING_WHOLE_RANGE) ? 5 : 2;
        if (setting->type == SETTING_WORD || setting->type == SETTING_SOURCE || is_of_look != is_new_look ||
            !one_in(random, rarity))
            continue;
        g_autofree char *text = draw_text(random, setting);
        struct error err;
        if (!setting_parse(setting, text, scene, &err))
            g_error("%s", err.message);
    }
}

static void note_gl_message(GLenum source G_GNUC_UNUSED, GLenum type, GLuint id G_GNUC_UNUSED,
                            GLenum severity G_GNUC_UNUSED, GLsizei length G_GNUC_UNUSED, const char *message,
                            const void *gl_error)
{
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        error_set((struct error *)gl_error, "OpenGL: %s", message);
}

/* The encoded pixels would hide a NaN. Returns the image's sum, which is not finite if any pixel is not. */
static double add_up(const struct gl_image *image, GLenum format)
{
    size_t count = (size_t)image->width * (size_t)image->height * 4;
    float *values = g_new0(float, count);
    if (image->texture)
        glGetTextureImage(image->texture, 0, format, GL_FLOAT, (GLsizei)(count * sizeof *values), values);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    g_free(values);
    return sum;
}

static bool check_picture(struct trial *trial, const struct picture *picture, struct error *err)
{
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    for (int eye = 0; eye < picture->desc.view_count; eye++) {
        const struct picture_eye *images = &picture->eyes[eye];
        double light = add_up(&images->colors, GL_RGBA), depth = add_up(&images->depths, GL_RED);
        double overlay = add_up(&images->overlay, GL_RGBA);
        if (!isfinite(light) || !isfinite(overlay) || isnan(depth))
            return error_set(err, "the light adds up to %g, the overlay to %g and the depths to %g", light, overlay,
                             depth);
        trial->is_lit |= light > 0 && picture->desc.scene.pattern == PATTERN_OFF;
    }
    return !*trial->gl_error.message || error_set(err, "%s", trial->gl_error.message);
}

/* Each output of a venue is drawn in the same picture, and so is checked before the next. */
static enum step advance_and_check(void *pointer, struct error *err)
{
    struct trial *trial = pointer;
    struct channel before = trial->still->channel;
    enum step step = still_advance(trial->still, err);
    bool has_drawn = trial->still->channel.index != before.index || trial->still->channel.width != before.width;
    return has_drawn && !check_picture(trial, trial->still->picture, err) ? STEP_FAILED : step;
}

static bool check_rendering(struct trial *trial, struct scene scene, struct error *err)
{
    if (scene.stereo == STEREO_QUAD_BUFFER) /* which only a window has */
        scene.stereo = STEREO_ROWS;
    bool is_large = one_in(trial->random, 6); /* enough for the overlay's lettering */
    struct still_desc desc = {&scene, trial->content, is_large ? 290 : 50, is_large ? 226 : 38, .venue = trial->venue};
    trial->still = still_create(trial->renderer, &desc);
    trial->is_lit = false;
    bool ok = renderer_work(advance_and_check, trial, INFINITY, err) == STEP_DONE;
    trial->lit += trial->is_lit;
    still_destroy(trial->still);
    return ok;
}

static bool check_same(const struct scene *saved, const struct scene *loaded, unsigned unsaved_flags, const char *way,
                       struct error *err)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *text = setting_format(setting, loaded);
        if (!(setting->flags & unsaved_flags) && !setting_equal(setting, saved, loaded))
            return error_set(err, "%s came back from %s as %s", setting->name, way, text);
    }
    return true;
}

static bool check_resuming(const struct scene *scene, struct error *err)
{
    struct snapshot snapshot = {.scene = *scene};
    json_auto_t *saved = snapshot_json(&snapshot);
    g_autofree char *line = json_line(saved);
    json_auto_t *loaded = json_loads(line, 0, NULL);
    return snapshot_parse(loaded, &snapshot, err) && check_same(scene, &snapshot.scene, 0, "a resumed state", err);
}

static bool check_recording(const struct trial *trial, const struct scene *scene, struct error *err)
{
    struct recording *recording = recording_create(scene, trial->content->layers[ROLE_FIRST]->dataset, NULL, NULL);
    struct show *show = recording_save(recording, err) ? show_read(recording->path, NULL, err) : NULL;
    bool ok = show && check_same(scene, cue_start(show_cue(show, 1)), SETTING_OF_SITE, "a recorded cue", err);
    show_unref(show);
    unlink(recording->path);
    recording_destroy(recording);
    return ok;
}

static void describe_failure(const struct trial *trial, const struct scene *scene, const struct error *err)
{
    fprintf(stderr, "state %d: %s\n", trial->states, err->message);
    for (const struct setting *setting = settings; setting->name; setting++) {
        g_autofree char *text = setting_format(setting, scene);
        if (!setting_equal(setting, scene, &trial->start))
            fprintf(stderr, " --set %s=%s", setting->name, text);
    }
    fputc('\n', stderr);
}

static bool try_look(struct trial *trial, int variations)
{
    struct scene look = trial->start;
    struct error err;
    if (trial->states > 0)
        draw_settings(g_rand_int(trial->random), true, &look);
    struct content *content = content_load(&look.look.data, trial->content, NULL, &err);
    content_unref(trial->content);
    trial->content = content;
    struct scene scene = look;
    bool ok = content != NULL;
    for (int i = 0; ok && i < variations; i++) {
        scene = look;
        draw_settings(g_rand_int(trial->random), false, &scene);
        trial->states++;
        ok = trial->renderer ? check_rendering(trial, scene, &err)
                             : check_resuming(&scene, &err) && check_recording(trial, &scene, &err);
    }
    if (!ok)
        describe_failure(trial, &scene, &err);
    return ok;
}

static bool prepare(struct trial *trial, char **arguments, struct error *err)
{
    struct patch patch = {0};
    for (char **assignment = arguments + 2; *assignment; assignment++)
        if (!patch_assign(&patch, *assignment, err))
            return false;
    trial->start = scene_default();
    patch_apply(&patch, &trial->start);
    g_strlcpy(trial->start.look.data.source, arguments[0], SOURCE_BYTES);
    return g_str_equal(arguments[1], "none") || (trial->venue = venue_read(arguments[1], NULL, err));
}

int main(int count, char **arguments)
{
    int numbers[3];
    g_autofree char *joined = count >= 7 ? g_strjoin(",", arguments[2], arguments[3], arguments[4], NULL) : NULL;
    if (!joined || !sizes_parse(joined, 3, INT_MAX, numbers))
        return 2;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)numbers[0]);
    struct trial trial = {.random = random};
    struct error err;
    struct display *display = NULL;
    if (!prepare(&trial, arguments + 5, &err) ||
        (g_str_equal(arguments[1], "render") &&
         !(display = display_open(&(struct display_desc){&display_offscreen, 1, 1}, &err))))
        g_error("%s", err.message);
    if (display) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(note_gl_message, &trial.gl_error);
        /* A check that could not hear an error would always pass. */
        glEnable(GL_RGBA);
        if (!*trial.gl_error.message)
            g_error("this OpenGL reports no errors");
        *trial.gl_error.message = 0;
        trial.renderer = renderer_create((struct spare_context){0});
    }
    bool ok = true;
    for (int look = 0; look < numbers[1]; look++)
        ok &= try_look(&trial, numbers[2]);
    printf("%d %d\n", trial.states, trial.lit);
    renderer_destroy(trial.renderer);
    display_close(display);
    content_unref(trial.content);
    venue_unref(trial.venue);
    return !ok;
}

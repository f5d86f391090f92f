#include "render/caster/specialise.h"

#include "render/optics.h"
#include "scene/colormap.h"
#include "scene/look.h"
#include "scene/setting.h"

#include <float.h>

bool specialise_seeks_peaks(const struct look *look)
{
    return transfer_has(look->transfer, TRANSFER_SEEKS_PEAK) && look->ratio == RATIO_OFF && look_box_samples(look) == 1;
}

static void define_choices(GString *defines, const struct look *look)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (!setting->shader || setting->type != SETTING_CHOICE)
            continue;
        shader_define(defines, setting->shader, *(const int *)setting_look_member(setting, look));
        for (int i = 0; setting->choices[i]; i++) {
            g_autofree char *word = g_strdelimit(g_ascii_strup(setting->choices[i], -1), "-", '_');
            g_autofree char *name = g_strconcat(setting->shader, "_", word, NULL);
            shader_define(defines, name, i);
        }
    }
}

void specialise_numbers(const struct look *look)
{
    for (const struct setting *setting = settings; setting->name; setting++) {
        if (!setting->shader || setting->type != SETTING_NUMBER)
            continue;
        g_autofree char *name = g_strconcat("given_", setting->shader, NULL);
        gl_set_float(name, *(const double *)setting_look_member(setting, look));
    }
}

static void define_constants(GString *defines)
{
    SHADER_CONSTANT(defines, STENCIL_FIRST_CODE);
    SHADER_CONSTANT(defines, STENCIL_UNIT);
    SHADER_CONSTANT(defines, SHELL_TILES_UNIT);
    SHADER_CONSTANT(defines, SIGMA_BANDS);
    SHADER_CONSTANT(defines, COLORMAP_ENTRIES);
    volume_define_constants(defines);
}

static int blanks_of(const struct volume *volume)
{
    return (int)(volume ? volume->field->blanks : BLANKS_NONE);
}

static void define_cube(GString *defines, const struct subject *subject, const struct part *part,
                        const struct grade *grade)
{
    const struct look *look = &subject->desc.look;
    define_constants(defines);
    define_choices(defines, look);
    shader_define_file(defines, "TRANSFER_FILE",
                       look->ratio == RATIO_RAY ? "transfer_ratio.glsl" : transfer_rows[look->transfer].shader);
    shader_define(defines, "IS_GRAY", strcmp(colormap_names[colormap_of_look(look)], "gray") == 0);
    shader_define(defines, "SHELLS", look_has_shells(look));
    shader_define(defines, "SIGN", (int)look_sign(look));
    shader_define(defines, "BOX_SAMPLES", look_box_samples(look));
    shader_define(defines, "SLICES", look->slice != SLICE_OFF);
    shader_define(defines, "CROPS", !isnan(look->crop[0][0]) || !isnan(look->crop[1][0]) || !isnan(look->crop[2][0]));
    shader_define(defines, "SEEKS_PEAKS", specialise_seeks_peaks(look));
    shader_define(defines, "WEIGHS_PATH", transfer_has(look->transfer, TRANSFER_WEIGHS_PATH));
    shader_define(defines, "FIRST_BLANKS", blanks_of(part->volumes[ROLE_FIRST]));
    shader_define(defines, "SECOND_BLANKS", blanks_of(part->volumes[ROLE_SECOND]));
    const int *bin = part->volumes[ROLE_FIRST]->field->bin;
    shader_define(defines, "STEP_VARIES", grade->step != 1 || bin[0] * bin[1] * bin[2] > 1);
    shader_define(defines, "GRADES", grade->nearest > 0);
}

char *specialise_defines(const struct subject *subject, const struct part *part, const struct variant *variant)
{
    GString *defines = g_string_new(NULL);
    SHADER_CONSTANT(defines, VIEW_GRID);
    SHADER_CONSTANT(defines, GROUP_SIDE);
    optics_define(defines, variant->is_curved);
    shader_define(defines, "FADES", subject->desc.fades);
    shader_define(defines, "HIDES", subject->desc.hides);
    shader_define(defines, "CARRIES", variant->carries);
    shader_define(defines, "RECASTS", variant->recasts);
    shader_define_file(defines, "SUBJECT_FILE", subject->atlas ? "cast_scenery.glsl" : "cast_cube.glsl");
    shader_define(defines, "STARS", subject->atlas && subject->atlas->scenery->star_count);
    if (subject->atlas)
        atlas_define(subject->atlas, subject->desc.look.scenery.volumes, defines);
    else
        define_cube(defines, subject, part, &variant->grade);
    return g_string_free(defines, false);
}

/* The encoding of values after the look's signal has been applied. */
static struct encoding encoding_of(const struct subject *subject, const struct volume *volume)
{
    struct encoding encoding = volume->field->encoding;
    encoding.centre *= (float)look_sign(&subject->desc.look);
    return encoding;
}

/* A limit is rounded as the voxels were, so that it keeps those that equal it. Zero and the median can fill most of
 * a cube, though, so a limit that excludes one of them must not round onto it. `inward` is 1 for a lower limit. */
static float stored_limit(struct encoding encoding, double limit, float inward)
{
    float stored = encoding_round(encoding, limit);
    const double common[] = {0, encoding.centre};
    for (size_t i = 0; i < G_N_ELEMENTS(common); i++)
        if ((limit - common[i]) * inward > 0 && stored == encoding_round(encoding, common[i]))
            return stored + inward * fmaxf(fabsf(stored) * 0x1p-12f, 0x1p-26f);
    return stored;
}

static float lower_limit(const struct subject *subject, struct encoding encoding)
{
    float limit = stored_limit(encoding, subject->tone.min, 1);
    if (subject->desc.look.ratio == RATIO_OFF)
        return limit;
    return fmaxf(limit, stored_limit(encoding, DBL_MIN, 1));
}

struct box_criteria specialise_criteria(const struct subject *subject, const struct part *part)
{
    const struct look *look = &subject->desc.look;
    struct encoding encoding = encoding_of(subject, part->volumes[ROLE_FIRST]);
    return (struct box_criteria){
        .sign = (float)look_sign(look),
        .min = lower_limit(subject, encoding),
        /* A mean can lie between the thresholds although some of its readings are above both. */
        .max = look_box_samples(look) > 1 ? FLT_MAX : stored_limit(encoding, subject->tone.max, -1),
        .is_nearest = look->sampling == SAMPLING_NEAREST,
    };
}

static double count_between(const struct distribution *distribution, double a, double b)
{
    return (double)(distribution_count_below(distribution, fmax(a, b)) -
                    distribution_count_below(distribution, fmin(a, b)));
}

bool specialise_peak_criteria(const struct subject *subject, const struct part *part, struct box_criteria *criteria)
{
    const struct look *look = &subject->desc.look;
    const struct volume *volume = part->volumes[ROLE_FIRST];
    const struct tone *tone = &subject->tone;
    bool is_mip = look->transfer == TRANSFER_MIP;
    float rank_sign = is_mip ? 1 : -1, sign = rank_sign * (float)look_sign(look), floor = volume->usual_peaks[sign < 0];
    double level = encoding_value(encoding_of(subject, volume), rank_sign * floor);
    bool ends_early = is_mip && look->color == COLOR_INTENSITY && !subject->desc.fades && tone->white <= level;
    if (level <= tone->min || level >= tone->max || ends_early ||
        count_between(subject->distributions.smoothed, level, is_mip ? tone->min : tone->max) <
            count_between(subject->distributions.smoothed, level, rank_sign * INFINITY))
        return false;
    *criteria = (struct box_criteria){.sign = sign, .min = floor, .max = FLT_MAX, .is_nearest = criteria->is_nearest};
    return true;
}

bool specialise_may_skip(const struct subject *subject)
{
    const struct distribution *distribution = subject->distributions.smoothed;
    double min = subject->desc.look.ratio == RATIO_OFF ? subject->tone.min : fmax(subject->tone.min, DBL_MIN);
    double kept = count_between(distribution, min, subject->tone.max);
    return subject->tone.max < min || kept < 0.8 * (double)(distribution->count + distribution->blank_count);
}

static void set_brightness(const struct subject *subject, struct encoding encoding)
{
    const struct tone *tone = &subject->tone;
    bool is_ratio = subject->desc.look.ratio != RATIO_OFF;
    double black = is_ratio ? tone->black : encoding_store(encoding, tone->black);
    double white = is_ratio ? tone->white : encoding_store(encoding, tone->white);
    if (white == black)
        gl_set_vec2("given_brightness_ramp", 0, 1);
    else
        gl_set_vec2("given_brightness_ramp", 1 / (white - black), -black / (white - black));
    gl_set_float("given_black_level", black);
    gl_set_float("given_opacity", tone->opacity);
    float edges[SIGMA_BANDS - 1];
    for (int i = 0; i < SIGMA_BANDS - 1; i++)
        edges[i] = encoding_round(encoding, tone->median + sigma_band_edges[i] * tone->grain);
    glUniform1fv(gl_uniform("band_edges"), SIGMA_BANDS - 1, edges);
}

void specialise_uniforms(const struct subject *subject, const struct part *part)
{
    struct encoding first = encoding_of(subject, part->volumes[ROLE_FIRST]);
    gl_set_vec2("given_thresholds", lower_limit(subject, first), stored_limit(first, subject->tone.max, -1));
    set_brightness(subject, first);
    specialise_numbers(&subject->desc.look);
    if (part->has_floor)
        gl_set_float("floor_rank", part->boxes->criteria.min);
    if (part->volumes[ROLE_SECOND]) {
        struct encoding second = encoding_of(subject, part->volumes[ROLE_SECOND]);
        gl_set_float("given_second_threshold", stored_limit(second, subject->tone.second_min, 1));
        gl_set_vec3("given_ratio_terms",
                    vec3_of(encoding_round(first, 0), encoding_round(second, 0), (double)first.scale / second.scale));
    }
}

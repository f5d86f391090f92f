/* The outputs: what each shows, and how and where it is sent. */
#include "base/suggest.h"
#include "scene/stereo.h"
#include "venue/venue_file.h"

enum { LARGEST_SIDE = 16384, LONGEST_NAME = 64, MOST_MEGAPIXELS = 500 };

/* The first two belong to one output alone. */
static const char *const output_names[] = {"name",    "at",    "screen",  "projection", "mesh",
                                           "frustum", "size",  "monitor", "stereo",     "mirror",
                                           "blend",   "gamma", "black",   "mesh-gamma", NULL};

static const config_setting_t *own_or_default(const struct venue_reader *reader, const config_setting_t *group,
                                              const char *name)
{
    const config_setting_t *own = config_member(group, name);
    return own || !reader->defaults ? own : config_member(reader->defaults, name);
}

static void read_name(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    const config_setting_t *entry = config_member(group, "name");
    output->name = entry_text(&reader->file, entry);
    if (!output->name)
        output->name = g_strdup_printf("%d", output->number);
    else if (!g_regex_match_simple("^[A-Za-z0-9][A-Za-z0-9_-]*$", output->name, G_REGEX_RAW, 0) ||
             strlen(output->name) > LONGEST_NAME)
        config_fault(&reader->file, entry, "an output's name is up to %d letters, digits, - and _", LONGEST_NAME);
    for (const struct output *other = reader->venue->outputs; other < output; other++)
        if (other->name && g_ascii_strcasecmp(other->name, output->name) == 0)
            config_fault(&reader->file, group, "two outputs are called '%.100s'", output->name);
}

static bool read_pixels(struct venue_reader *reader, const config_setting_t *entry, int least, const char *form,
                        int pixels[2])
{
    double numbers[2] = {0};
    if (!venue_file_numbers(reader, entry, 2, form, numbers))
        return false;
    int most = least ? LARGEST_SIDE : VENUE_MOST_OUTPUTS * LARGEST_SIDE;
    for (int i = 0; i < 2; i++)
        if (numbers[i] != floor(numbers[i]) || numbers[i] < least || numbers[i] > most)
            return config_fault(&reader->file, entry, "%s takes whole numbers from %d to %d", entry_name(entry), least,
                                most);
    memcpy(pixels, (int[]){(int)numbers[0], (int)numbers[1]}, 2 * sizeof *pixels);
    return true;
}

/* A file counts rows downward, so places lie below row 0 until the whole picture's height is known. */
static void read_place(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    const config_setting_t *size = own_or_default(reader, group, "size");
    if (!size)
        config_fault(&reader->file, group, "an output needs size = (width, height); in pixels");
    if (!read_pixels(reader, size, 2, "(width, height) in pixels", output->size))
        return;
    int at[2] = {0};
    if (output->number > 1)
        memcpy(at, (int[]){output[-1].place.right, -output[-1].place.top}, sizeof at);
    read_pixels(reader, config_member(group, "at"), 0, "(x, y) in pixels from the top left", at);
    struct rectangle place = output->place =
        (struct rectangle){at[0], -at[1] - output->size[1], at[0] + output->size[0], -at[1]};
    for (const struct output *other = reader->venue->outputs; other < output; other++)
        if (place.x < other->place.right && other->place.x < place.right && place.y < other->place.top &&
            other->place.y < place.top)
            config_fault(&reader->file, group, "this output lies on output %d: move it with at = (x, y);",
                         other->number);
}

static void read_screen_name(struct venue_reader *reader, const config_setting_t *entry, struct output *output)
{
    g_autofree char *name = entry_text(&reader->file, entry);
    struct suggestion suggestion = {.typed = name};
    for (int i = 0; name && i < reader->screen_count; i++) {
        if (g_strcmp0(name, reader->screen_names[i]) == 0) {
            output->screen = reader->screens[i];
            return;
        }
        if (reader->screen_names[i])
            suggestion_offer(&suggestion, reader->screen_names[i]);
    }
    struct error err;
    if (name && reader->screen_count && !suggestion_refuse(&suggestion, "screen", &err))
        config_fault(&reader->file, entry, "%s", err.message);
}

/* A width alone gives square pixels. The four edges make a frustum that is off its axis, as lens shift does. */
static void read_edges(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    static const char *const sides[] = {"left", "right", "down", "up"};
    double width = NAN, height = NAN, edges[4] = {0};
    venue_file_number(reader, config_member(group, "width"), 1, 170, "degrees", &width);
    venue_file_number(reader, config_member(group, "height"), 1, 170, "degrees", &height);
    int given = 0, shape[2];
    stereo_eye_shape(output->stereo, output->size[0], output->size[1], shape);
    for (int i = 0; i < 4; i++) {
        given += config_member(group, sides[i]) != NULL;
        edges[i] = 1;
        venue_file_number(reader, config_member(group, sides[i]), -85, 85, "degrees", &edges[i]);
        edges[i] = tan(radians(edges[i]));
    }
    if (given == 0 && config_member(group, "width")) {
        edges[0] = edges[1] = tan(radians(width) / 2);
        edges[2] = edges[3] = isnan(height) ? edges[0] * shape[1] / MAX(shape[0], 1) : tan(radians(height) / 2);
    } else if (given < 4 || config_member(group, "width") || config_member(group, "height")) {
        config_fault(&reader->file, group, "a frustum needs either a width, or all of left, right, down and up");
    } else if (edges[0] + edges[1] < 1e-3 || edges[2] + edges[3] < 1e-3) {
        config_fault(&reader->file, group, "the frustum is empty: each edge is counted outward from its axis");
    }
    output->frustum = (struct view){.left = -edges[0], .right = edges[1], .bottom = -edges[2], .top = edges[3]};
}

static void read_frustum(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    static const char *const names[] = {"azimuth", "altitude", "roll", "width", "height",
                                        "left",    "right",    "down", "up",    NULL};
    if (!entry_is_group_of(&reader->file, group, "frustum", names))
        return;
    read_edges(reader, group, output);
    double angles[3] = {0};
    for (int i = 0; i < 3; i++)
        venue_file_number(reader, config_member(group, names[i]), -360, 360, "degrees", &angles[i]);
    /* A fisheye looks at the dome's top, so the front is a quarter turn down. */
    output->frustum.eye = transform_compose(
        transform_compose(transform_rotation(0, -M_PI / 2), transform_rotation(1, -radians(angles[0]))),
        transform_compose(transform_rotation(0, radians(angles[1])), transform_rotation(2, radians(angles[2]))));
}

/* The entry that says what the output shows, and its name. The output's own comes first. */
static const config_setting_t *find_content(struct venue_reader *reader, const config_setting_t *group,
                                            const char **name)
{
    static const char *const kinds[] = {"screen", "projection", "mesh", "frustum", NULL};
    const config_setting_t *groups[] = {group, reader->defaults}, *found = NULL;
    for (int i = 0; i < 2 && groups[i] && !found; i++) {
        for (const char *const *kind = kinds; *kind; kind++) {
            const config_setting_t *entry = config_member(groups[i], *kind);
            if (entry && found) {
                config_fault(&reader->file, entry, "an output has %s or %s, not both", *name, *kind);
            } else if (entry) {
                found = entry;
                *name = *kind;
            }
        }
    }
    return found;
}

static void read_content(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    const char *name = "";
    const config_setting_t *entry = find_content(reader, group, &name);
    bool is_dome = reader->venue->is_dome;
    output->kind = is_dome ? OUTPUT_FISHEYE : OUTPUT_SCREEN;
    output->screen = reader->screens[0];
    if (!entry) {
        if (reader->screen_count > 1)
            config_fault(&reader->file, group, "an output needs screen = \"name\"; where there are several screens");
    } else if (is_dome == g_str_equal(name, "screen")) {
        config_fault(&reader->file, entry, "%s does not apply to a venue with %s", name,
                     is_dome ? "a dome" : "screens");
    } else if (g_str_equal(name, "screen")) {
        read_screen_name(reader, entry, output);
    } else if (g_str_equal(name, "projection")) {
        output->kind = entry_is_second(&reader->file, entry, "fisheye", "equirectangular") ? OUTPUT_EQUIRECTANGULAR
                                                                                           : OUTPUT_FISHEYE;
    } else if (g_str_equal(name, "mesh")) {
        output->kind = OUTPUT_MESH;
        reader->meshes[output->number - 1] = entry;
    } else {
        output->kind = OUTPUT_FRUSTUM;
        read_frustum(reader, entry, output);
    }
}

static void read_signal(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    static const char *const mirrors[] = {"none", "horizontal", "vertical", "both", NULL};
    struct error never;
    const char *formats[STEREO_VENUE + 1] = {NULL};
    memcpy(formats, setting_find("stereo", &never)->choices, STEREO_VENUE * sizeof *formats);
    int stereo = entry_choice(&reader->file, own_or_default(reader, group, "stereo"), formats);
    int mirror = entry_choice(&reader->file, own_or_default(reader, group, "mirror"), mirrors);
    output->stereo = stereo < 0 ? STEREO_OFF : (enum stereo)stereo;
    for (int axis = 0; axis < 2; axis++)
        output->mirrors[axis] = mirror > 0 && mirror >> axis & 1;
    output->monitor = entry_prose(&reader->file, own_or_default(reader, group, "monitor"));
    if (!output->monitor != !reader->venue->outputs[0].monitor)
        config_fault(&reader->file, group, "either every output names a monitor, or none does");
}

static void read_light(struct venue_reader *reader, const config_setting_t *group, struct output *output)
{
    const config_setting_t *blend = own_or_default(reader, group, "blend");
    double *mesh_gamma = &reader->mesh_gammas[output->number - 1];
    *mesh_gamma = 1;
    output->blends = entry_is_second(&reader->file, blend, "off", "on");
    venue_file_number(reader, own_or_default(reader, group, "gamma"), 1, 3, "as an exponent", &output->gamma);
    venue_file_number(reader, own_or_default(reader, group, "mesh-gamma"), 1, 3, "as an exponent", mesh_gamma);
    venue_file_number(reader, own_or_default(reader, group, "black"), 0, 0.1, "of white", &output->black);
    if (output->blends && (output->kind == OUTPUT_FISHEYE || output->kind == OUTPUT_EQUIRECTANGULAR))
        config_fault(&reader->file, group, "only an output with a screen, a mesh or a frustum can blend");
}

void venue_file_read_outputs(struct venue_reader *reader, const config_setting_t *root)
{
    const config_setting_t *defaults = config_member(root, "every-output");
    reader->defaults = entry_is_group_of(&reader->file, defaults, "every-output", output_names + 2) ? defaults : NULL;
    reader->venue->output_count = venue_file_list_length(reader, root, "outputs");
    struct rectangle whole = {0};
    for (int i = 0; i < reader->venue->output_count; i++) {
        const config_setting_t *group = config_item(config_member(root, "outputs"), i);
        struct output *output = &reader->venue->outputs[i];
        output->number = i + 1;
        output->line = (int)config_setting_source_line(group);
        if (!entry_is_group_of(&reader->file, group, "an output", output_names))
            continue;
        read_name(reader, group, output);
        read_place(reader, group, output);
        read_signal(reader, group, output);
        read_content(reader, group, output);
        read_light(reader, group, output);
        whole = rectangle_join(whole, output->place);
    }
    if (rectangle_pixels(whole) > 1e6 * MOST_MEGAPIXELS)
        config_fault(&reader->file, config_member(root, "outputs"),
                     "together the outputs cover more than %d million pixels", MOST_MEGAPIXELS);
}

#include "cube/fits.h"

#include "base/file.h"
#include "cube/fits_image.h"
#include "cube/world_parts.h"

enum { MAX_AXIS_LENGTH = 1 << 20 };

static void note_conflicts(struct cube *cube, const struct header *header)
{
    static const char used[] = "^(C(TYPE|UNIT|RVAL|RPIX|DELT|ROTA|D)\\d|PC\\d|B(UNIT|SCALE|ZERO|LANK)$|REST|EQUINOX)";
    g_autoptr(GString) keys = g_string_new(NULL);
    for (guint i = 0; i < MIN(header->conflicts->len, 100); i++)
        if (g_regex_match_simple(used, header->conflicts->pdata[i], G_REGEX_RAW, 0))
            g_string_append_printf(keys, "%s%s", keys->len ? ", " : "", (char *)header->conflicts->pdata[i]);
    if (keys->len)
        cube_note(cube, "The header gives different values for %s; the last is used.", keys->str);
}

/* FITS has no keyword for this, so go by what modelling programs and simulators say of themselves. */
static void read_nature(struct cube *cube, const struct header *header)
{
    static const char *const keys[] = {"ORIGIN", "CREATOR", "TELESCOP", "INSTRUME"};
    static const char signs[] = "simulat|\\b(tirific|galmod|kinms|martini|radmc|model|mock|synthetic)\\b";
    cube->is_model = g_str_equal(header_text(header, "VITMODEL"), "T");
    for (size_t i = 0; i < G_N_ELEMENTS(keys) && !cube->is_model; i++) {
        const char *text = header_text(header, keys[i]);
        cube->is_model = cube->nature_is_guessed = g_regex_match_simple(signs, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
        if (cube->is_model)
            cube_note(cube, "%s is '%s', which suggests a model and not an observation.", keys[i], text);
    }
}

static void describe(struct cube *cube, const struct world_source *source)
{
    const struct header *header = source->header;
    const char *object = header_text(header, "OBJECT");
    g_strlcpy(cube->object, *object ? object : header_text(header, "TARGNAME"), sizeof cube->object);
    g_strlcpy(cube->unit, header_text(header, "BUNIT"), sizeof cube->unit);
    if (!*cube->unit)
        cube_note(cube, "There is no BUNIT, so the unit of the values is unknown.");
    read_nature(cube, header);
    note_conflicts(cube, header);
    world_read(cube, source);
}

/* Leaves image->cube, once that exists, to own the image. */
static bool open_image(struct fits_image *image, const struct fits_desc *desc, struct error *err)
{
    struct fits_hdu *hdu = &image->hdu;
    if (!fits_file_open(&image->file, desc->path, desc->progress, err) ||
        !fits_choose_hdu(&image->file, desc->hdu, hdu, err) || !fits_choose_axes(hdu, &image->axes, err))
        return false;
    int shape[3];
    for (int axis = 0; axis < 3; axis++) {
        int64_t length = hdu->length[image->axes.of[axis]];
        if (length > MAX_AXIS_LENGTH)
            return error_set(err, "axis %d has %" G_GINT64_FORMAT " voxels, which is too large: the limit is %d",
                             image->axes.of[axis] + 1, length, MAX_AXIS_LENGTH);
        shape[axis] = (int)length;
    }
    if (!fits_hdu_check_complete(&image->file, hdu, err))
        return false;
    struct cube *cube = image->cube =
        cube_create(shape, (struct cube_reader){fits_image_read, fits_image_close, image});
    cube->read_ids = desc->is_mask ? fits_image_read_ids : NULL;
    cube->hdu = hdu->index;
    const char *name = header_text(hdu->header, "EXTNAME");
    if (hdu->index > 0 && fits_is_automatic(desc->hdu))
        cube_note(cube, "HDU %d (%s) is taken as the science cube.", hdu->index, *name ? name : "unnamed");
    if (!fits_choose_planes(hdu, desc->stokes, &image->axes, cube, err))
        return false;
    describe(cube, &(struct world_source){hdu->header, image->axes.of, &image->file});
    return fits_file_settle(&image->file, err) && fits_image_prepare(image, desc->progress, err) &&
           fits_image_stage(image, desc->progress, err);
}

struct cube *fits_open_cube(const struct fits_desc *desc, struct error *err)
{
    if (!file_check(desc->path, NULL, err))
        return NULL;
    struct fits_image *image = g_new0(struct fits_image, 1);
    image->path = g_strdup(desc->path);
    if (open_image(image, desc, err))
        return image->cube;
    if (image->cube)
        cube_unref(image->cube);
    else
        fits_image_close(image);
    error_prefix(err, "%s", desc->path);
    return NULL;
}

struct memory {
    size_t width, height;
    float *voxels;
};

static bool memory_read(void *context, const struct region *region, float *voxels, struct error *err G_GNUC_UNUSED)
{
    const struct memory *memory = context;
    for (int z = region->start[2]; z < region->start[2] + region->size[2]; z++)
        for (int y = region->start[1]; y < region->start[1] + region->size[1]; y++, voxels += region->size[0])
            memcpy(voxels, memory->voxels + ((size_t)z * memory->height + (size_t)y) * memory->width + region->start[0],
                   (size_t)region->size[0] * sizeof *voxels);
    return true;
}

static void memory_close(void *context)
{
    struct memory *memory = context;
    g_free(memory->voxels);
    g_free(memory);
}

struct cube *fits_cube_from_memory(const char *header_cards, const int shape[3], float *voxels, struct error *err)
{
    for (int axis = 0; axis < 3; axis++) {
        if (shape[axis] < 1 || shape[axis] > MAX_AXIS_LENGTH) {
            error_set(err, "a cube's axis cannot have %d voxels: the range is 1 to %d", shape[axis], MAX_AXIS_LENGTH);
            g_free(voxels);
            return NULL;
        }
    }
    struct header *header = header_create();
    for (const char *card = header_cards; *card;) {
        size_t length = MIN(strcspn(card, "\n"), CARD_BYTES);
        header_add_card(header, card, length);
        card += length + (card[length] == '\n');
    }
    struct memory *memory = g_new(struct memory, 1);
    *memory = (struct memory){(size_t)shape[0], (size_t)shape[1], voxels};
    struct cube *cube = cube_create(shape, (struct cube_reader){memory_read, memory_close, memory});
    describe(cube, &(struct world_source){.header = header, .axes = (const int[]){0, 1, 2}});
    header_destroy(header);
    return cube;
}

#include "cube/fits.h"

#include "cube/fits_image.h"
#include "cube/pieces.h"
#include "cube/world_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

enum { PIECE_VOXELS = 1 << 18 };

/* A file that takes its name only once it is complete. Write errors stay in the stream until then. */
struct output {
    const char *path;
    char *temporary;
    FILE *stream;
};

static bool output_open(struct output *output, const char *path, struct error *err)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(err, "cannot write %s: it exists and is not a regular file", path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *temporary = g_build_filename(folder, ".vitrine-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (!stream)
        return error_set(err, "cannot write %s: %s", path, g_strerror(errno));
    *output = (struct output){path, g_steal_pointer(&temporary), stream};
    return true;
}

/* Keeps the file only if `complete`. */
static bool output_close(struct output *output, bool complete, struct error *err)
{
    bool written = fflush(output->stream) == 0 && !ferror(output->stream) && fsync(fileno(output->stream)) == 0;
    written = fclose(output->stream) == 0 && written;
    if (complete && !(written && g_rename(output->temporary, output->path) == 0))
        complete = error_set(err, "cannot write %s: %s", output->path, g_strerror(errno));
    if (!complete)
        g_unlink(output->temporary);
    g_free(output->temporary);
    return complete;
}

static void pad_block(FILE *stream, int filler)
{
    for (off_t size = ftello(stream); size > 0 && size % BLOCK_BYTES != 0; size++)
        fputc(filler, stream);
}

static void put_header(FILE *stream, const GString *cards)
{
    fprintf(stream, "%s%-80s", cards->str, "END");
    pad_block(stream, ' ');
}

static void put_floats(FILE *stream, const float *values, size_t count)
{
    float words[4096];
    for (size_t done = 0; done < count; done += G_N_ELEMENTS(words)) {
        size_t size = MIN(G_N_ELEMENTS(words), count - done);
        memcpy(words, values + done, size * sizeof *words);
        fits_floats_encode(words, size);
        fwrite(words, sizeof *words, size, stream);
    }
}

static GString *image_cards(const struct cube *cube, int axis_count, const char *unit)
{
    GString *cards = g_string_new(NULL);
    card_literal(cards, "SIMPLE", "T");
    card_integer(cards, "BITPIX", -32);
    card_integer(cards, "NAXIS", axis_count);
    for (int axis = 0; axis < axis_count; axis++)
        card_integer(cards, header_key("NAXIS%d", axis + 1).text, cube->shape[axis]);
    card_literal(cards, "EXTEND", "T");
    card_text(cards, "BUNIT", unit);
    card_text(cards, "OBJECT", cube->object);
    card_text(cards, "ORIGIN", "Vitrine " VITRINE_VERSION);
    if (cube->is_model)
        card_literal(cards, "VITMODEL", "T");
    if (sky_of(cube->world))
        g_string_append(cards, sky_cards(cube->world->sky));
    struct world_facts facts = world_facts(cube->world);
    card_number(cards, "BMAJ", facts.beam_deg[0]);
    card_number(cards, "BMIN", facts.beam_deg[1]);
    card_number(cards, "BPA", facts.beam_deg[2]);
    card_number(cards, "RESTFRQ", facts.rest_hz);
    card_text(cards, "SPECSYS", facts.spectral_frame);
    return cards;
}

static double mean_step(const struct spectrum *spectrum)
{
    return (spectrum->values[spectrum->count - 1] - spectrum->values[0]) / (spectrum->count - 1);
}

static bool is_linear(const struct spectrum *spectrum)
{
    for (int z = 0; z < spectrum->count; z++)
        if (fabs((spectrum->values[z] - spectrum->values[0]) / mean_step(spectrum) - z) > 1e-6)
            return false;
    return true;
}

/* An axis with uneven steps refers to the table that put_spectral_table writes. */
static void add_spectral_cards(GString *cards, const struct spectrum *spectrum)
{
    const struct spectral_type *type = spectral_type(spectrum->kind);
    bool other = spectrum->kind == SPECTRAL_OTHER, linear = is_linear(spectrum);
    g_autofree char *tabulated = g_strdup_printf("%-4.4s-TAB", other ? spectrum->label : type->code);
    card_text(cards, "CTYPE3", !linear ? g_strdelimit(tabulated, " ", '-') : other ? spectrum->label : type->code);
    card_text(cards, "CUNIT3", other ? spectrum->unit : unit_si(type->dimension).name);
    card_number(cards, "CRPIX3", 1);
    card_number(cards, "CRVAL3", linear ? spectrum->values[0] : 1);
    bool has_cd = strstr(cards->str, "CD1_1   =") != NULL;
    card_number(cards, has_cd ? "CD3_3" : "CDELT3", linear ? mean_step(spectrum) : 1);
    if (!linear) {
        card_text(cards, "PS3_0", "WCS-TAB");
        card_text(cards, "PS3_1", "VALUES");
    }
}

static void put_spectral_table(FILE *stream, const struct spectrum *spectrum)
{
    g_autoptr(GString) cards = g_string_new(NULL);
    card_text(cards, "XTENSION", "BINTABLE");
    card_integer(cards, "BITPIX", 8);
    card_integer(cards, "NAXIS", 2);
    card_integer(cards, "NAXIS1", spectrum->count * (gint64)sizeof(double));
    card_integer(cards, "NAXIS2", 1);
    card_integer(cards, "PCOUNT", 0);
    card_integer(cards, "GCOUNT", 1);
    card_integer(cards, "TFIELDS", 1);
    card_text(cards, "TTYPE1", "VALUES");
    card_text(cards, "TFORM1", header_key("%dD", spectrum->count).text);
    card_text(cards, "TDIM1", header_key("(1,%d)", spectrum->count).text);
    card_text(cards, "EXTNAME", "WCS-TAB");
    put_header(stream, cards);
    for (int z = 0; z < spectrum->count; z++) {
        uint64_t word;
        memcpy(&word, &spectrum->values[z], sizeof word);
        word = GUINT64_TO_BE(word);
        fwrite(&word, sizeof word, 1, stream);
    }
    pad_block(stream, 0);
}

static bool put_voxels(FILE *stream, const struct cube *cube, struct progress *progress, struct error *err)
{
    struct pieces pieces = pieces_cut(cube_region(cube), PIECE_VOXELS / cube->shape[0], 1);
    float *voxels = g_new(float, pieces_voxels(&pieces));
    bool ok = true;
    for (size_t i = 0, count = pieces_count(&pieces); ok && i < count && !ferror(stream); i++) {
        struct region region = pieces_region(&pieces, i);
        ok = progress_report(progress, (double)i / (double)count, err) && cube_read(cube, &region, voxels, err);
        if (ok)
            put_floats(stream, voxels, region_voxels(&region));
    }
    g_free(voxels);
    pad_block(stream, 0);
    return ok;
}

bool fits_write_cube(const struct cube *cube, const char *path, struct progress *progress, struct error *err)
{
    struct output output = {0};
    if (!output_open(&output, path, err))
        return false;
    const struct spectrum *spectrum = spectrum_of(cube->world);
    g_autoptr(GString) cards = image_cards(cube, 3, cube->unit);
    if (spectrum)
        add_spectral_cards(cards, spectrum);
    put_header(output.stream, cards);
    bool complete = put_voxels(output.stream, cube, progress, err);
    if (spectrum && !is_linear(spectrum))
        put_spectral_table(output.stream, spectrum);
    return output_close(&output, complete, err);
}

bool fits_write_map(const struct cube *cube, const struct fits_map *map, const char *path, struct error *err)
{
    struct output output = {0};
    if (!output_open(&output, path, err))
        return false;
    g_autoptr(GString) cards = image_cards(cube, 2, map->unit);
    card_history(cards, map->history);
    put_header(output.stream, cards);
    put_floats(output.stream, map->pixels, (size_t)cube->shape[0] * (size_t)cube->shape[1]);
    pad_block(output.stream, 0);
    return output_close(&output, true, err);
}

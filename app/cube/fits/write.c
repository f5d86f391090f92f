#include "cube/fits.h"

#include "cube/fits/cards.h"
#include "cube/fits/image.h"
#include "cube/pieces.h"
#include "cube/world/parts.h"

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

/* Encodes them in place, each just after the last. */
static void put_ids(FILE *stream, int64_t *ids, size_t count, int bits)
{
    if (bits == 64)
        for (size_t i = 0; i < count; i++)
            ids[i] = GINT64_TO_BE(ids[i]);
    else
        for (size_t i = 0; i < count; i++)
            memcpy((char *)ids + i * sizeof(int32_t), &(int32_t){GINT32_TO_BE((int32_t)ids[i])}, sizeof(int32_t));
    fwrite(ids, (size_t)bits / 8, count, stream);
}

static int bits_of(const struct labels *labels)
{
    size_t count = 0;
    const struct label_source *sources = labels ? labels_sources(labels, &count) : NULL;
    return !labels ? -32 : count && sources[count - 1].id > INT32_MAX ? 64 : 32;
}

static void add_plain_cards(GString *cards, const struct plain_axis *plain, int axis, int start)
{
    if (plain->step == 0)
        return;
    card_text(cards, header_key("CTYPE%d", axis + 1).text, plain->type);
    card_text(cards, header_key("CUNIT%d", axis + 1).text, plain->unit);
    card_number(cards, header_key("CRPIX%d", axis + 1).text, plain->pixel - start);
    card_number(cards, header_key("CRVAL%d", axis + 1).text, plain->value);
    card_number(cards, header_key("CDELT%d", axis + 1).text, plain->step);
}

static GString *image_cards(const struct fits_part *part, int axis_count, const char *unit)
{
    const struct cube *cube = part->cube;
    GString *cards = g_string_new(NULL);
    card_literal(cards, "SIMPLE", "T");
    card_integer(cards, "BITPIX", bits_of(part->labels));
    card_integer(cards, "NAXIS", axis_count);
    for (int axis = 0; axis < axis_count; axis++)
        card_integer(cards, header_key("NAXIS%d", axis + 1).text, part->region.size[axis]);
    card_literal(cards, "EXTEND", "T");
    card_text(cards, "BUNIT", unit);
    card_text(cards, "OBJECT", cube->object);
    card_text(cards, "ORIGIN", "Vitrine " VITRINE_VERSION);
    if (cube->is_model)
        card_literal(cards, "VITMODEL", "T");
    if (sky_of(cube->world))
        sky_add_cards(cube->world->sky, part->region.start, cards);
    for (int axis = 0; cube->world && axis < 2; axis++)
        add_plain_cards(cards, &cube->world->plain[axis], axis, part->region.start[axis]);
    struct world_facts facts = world_facts(cube->world);
    card_number(cards, "BMAJ", facts.beam_deg[0]);
    card_number(cards, "BMIN", facts.beam_deg[1]);
    card_number(cards, "BPA", facts.beam_deg[2]);
    card_number(cards, "RESTFRQ", facts.rest_hz);
    card_text(cards, "SPECSYS", facts.spectral_frame);
    return cards;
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

static bool put_piece(FILE *stream, const struct fits_part *part, const struct region *piece, void *scratch,
                      struct error *err)
{
    if (part->labels) {
        labels_read(part->labels, piece, scratch);
        put_ids(stream, scratch, region_voxels(piece), bits_of(part->labels));
        return true;
    }
    if (!cube_read(part->cube, piece, scratch, err))
        return false;
    put_floats(stream, scratch, region_voxels(piece));
    return true;
}

static bool put_voxels(FILE *stream, const struct fits_part *part, struct error *err)
{
    struct pieces pieces = pieces_cut(part->region, PIECE_VOXELS / part->region.size[0], 1);
    void *scratch = g_malloc_n(pieces_voxels(&pieces), sizeof(int64_t));
    bool ok = true;
    for (size_t i = 0, count = pieces_count(&pieces); ok && i < count && !ferror(stream); i++) {
        struct region piece = pieces_region(&pieces, i);
        ok = progress_report(part->progress, (double)i / (double)count, err) &&
             put_piece(stream, part, &piece, scratch, err);
    }
    g_free(scratch);
    pad_block(stream, 0);
    return ok;
}

bool fits_write_part(const struct fits_part *part, const char *path, struct error *err)
{
    struct output output = {0};
    if (!output_open(&output, path, err))
        return false;
    struct fits_part chosen = *part;
    if (region_voxels(&part->region) == 0)
        chosen.region = cube_region(part->cube);
    const struct spectrum *spectrum = spectrum_of(part->cube->world);
    g_autoptr(GString) cards = image_cards(&chosen, 3, part->labels ? NULL : part->cube->unit);
    if (spectrum)
        spectrum_add_cards(spectrum, chosen.region.start[2], cards);
    card_history(cards, part->history);
    put_header(output.stream, cards);
    bool complete = put_voxels(output.stream, &chosen, err);
    if (spectrum && spectrum_needs_table(spectrum))
        put_spectral_table(output.stream, spectrum);
    return output_close(&output, complete, err);
}

bool fits_write_cube(const struct cube *cube, const char *path, struct progress *progress, struct error *err)
{
    return fits_write_part(&(struct fits_part){.cube = cube, .progress = progress}, path, err);
}

bool fits_write_map(const struct cube *cube, const struct fits_map *map, const char *path, struct error *err)
{
    struct output output = {0};
    if (!output_open(&output, path, err))
        return false;
    g_autoptr(GString) cards =
        image_cards(&(struct fits_part){.cube = cube, .region = cube_region(cube)}, 2, map->unit);
    card_history(cards, map->history);
    put_header(output.stream, cards);
    put_floats(output.stream, map->pixels, (size_t)cube->shape[0] * (size_t)cube->shape[1]);
    pad_block(output.stream, 0);
    return output_close(&output, true, err);
}

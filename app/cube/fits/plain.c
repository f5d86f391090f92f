/* Uncompressed voxels, read without locks or shared buffers. */
#include "cube/fits/image.h"

#include <math.h>

/* Small enough to be converted while it is still in the cache. */
enum { PIECE_BYTES = 1 << 16 };

typedef uint32_t words __attribute__((vector_size(16)));
typedef uint16_t halves __attribute__((vector_size(16)));

/* Shifts, because compilers vectorise a byte swap only for instruction sets beyond the baseline. */
static inline words decode_words(words bits)
{
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN) {
        bits = (words)((halves)bits << 8 | (halves)bits >> 8);
        bits = bits << 16 | bits >> 16;
    }
    words not_finite = (words)((bits & 0x7f800000) == 0x7f800000);
    return bits | (not_finite & 0x00400000);
}

/* The common case: unscaled floats, converted where they lie. Infinities become quiet NaNs. */
static void decode_floats(float *values, size_t count)
{
    enum { LANES = sizeof(words) / sizeof(float) };
    words bits = {0};
    for (; count >= LANES; count -= LANES, values += LANES) {
        memcpy(&bits, values, sizeof bits);
        bits = decode_words(bits);
        memcpy(values, &bits, sizeof bits);
    }
    memcpy(&bits, values, count * sizeof(float));
    bits = decode_words(bits);
    memcpy(values, &bits, count * sizeof(float));
}

void fits_floats_encode(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, values + i, sizeof word);
        word = GUINT32_TO_BE(word);
        memcpy(values + i, &word, sizeof word);
    }
}

union word {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
};

static inline __attribute__((always_inline)) union word load_word(int bitpix, const char *at)
{
    union word word;
    memcpy(&word, at, (size_t)abs(bitpix) / 8);
    if (abs(bitpix) == 64)
        word.u64 = GUINT64_FROM_BE(word.u64);
    else if (abs(bitpix) == 32)
        word.u32 = GUINT32_FROM_BE(word.u32);
    return word;
}

static inline __attribute__((always_inline)) int64_t decode_whole(int bitpix, const char *at)
{
    union word word = load_word(bitpix, at);
    return bitpix == 8    ? word.u8
           : bitpix == 16 ? (int16_t)GUINT16_FROM_BE(word.u16)
           : bitpix == 32 ? (int32_t)word.u32
                          : (int64_t)word.u64;
}

static inline __attribute__((always_inline)) double decode(const struct fits_image *image, int bitpix, const char *at)
{
    if (bitpix < 0)
        return bitpix == -32 ? load_word(bitpix, at).f32 : load_word(bitpix, at).f64;
    int64_t whole = decode_whole(bitpix, at);
    return image->has_blank && whole == image->blank ? NAN : (double)whole;
}

/* Unrolled, so that each type gets a loop of its own. */
static void decode_any(const struct fits_image *image, const char *bytes, size_t step, size_t count, float *values)
{
    static const int types[] = {8, 16, 32, 64, -32, -64};
#pragma GCC unroll 6
    for (size_t type = 0; type < G_N_ELEMENTS(types); type++)
        if (image->hdu.bitpix == types[type])
            for (size_t i = 0; i < count; i++)
                values[i] = fits_image_value(image, decode(image, types[type], bytes + i * step));
}

static size_t element_bytes(const struct fits_image *image)
{
    return (size_t)abs(image->hdu.bitpix) / 8;
}

static int64_t decode_id(const struct fits_image *image, const char *at)
{
    int bitpix = image->hdu.bitpix;
    return bitpix < 0 ? cube_id_of(decode(image, bitpix, at) * image->scale + image->zero)
                      : fits_image_id(image, decode_whole(bitpix, at));
}

/* Most of a mask is one value, so a group of elements that are all alike is decoded once. */
static void decode_ids(const struct fits_image *image, const char *bytes, size_t step, size_t count, int64_t *ids)
{
    enum { GROUP = 64 };
    for (size_t first = 0; first < count; first += GROUP, bytes += GROUP * step) {
        size_t size = MIN(GROUP, count - first);
        bool is_even = step == element_bytes(image) && memcmp(bytes, bytes + step, (size - 1) * step) == 0;
        if (is_even && decode_id(image, bytes) == 0)
            memset(ids + first, 0, size * sizeof *ids);
        else
            for (size_t i = 0; i < size; i++)
                ids[first + i] = decode_id(image, bytes + i * step);
    }
}

/* Where the next elements go. One of the two is NULL. */
struct sink {
    float *values;
    int64_t *ids;
};

/* Evenly spaced elements of the file. */
struct run {
    size_t count, step_bytes;
};

static bool read_run(const struct fits_image *image, int64_t offset, struct run run, struct sink *sink,
                     struct error *err)
{
    bool in_place = sink->values && image->hdu.bitpix == -32 && run.step_bytes == sizeof(float) && image->scale == 1 &&
                    image->zero == 0;
    char bytes[PIECE_BYTES];
    size_t per_piece = MAX(1, PIECE_BYTES / run.step_bytes);
    for (size_t done = 0; done < run.count; done += per_piece) {
        size_t count = MIN(per_piece, run.count - done);
        if (!fits_file_read(&image->file, offset + (int64_t)(done * run.step_bytes),
                            in_place ? (void *)sink->values : bytes,
                            (count - 1) * run.step_bytes + element_bytes(image), err))
            return false;
        if (in_place)
            decode_floats(sink->values, count);
        else if (sink->values)
            decode_any(image, bytes, run.step_bytes, count, sink->values);
        else
            decode_ids(image, bytes, run.step_bytes, count, sink->ids);
        *sink = sink->values ? (struct sink){.values = sink->values + count} : (struct sink){.ids = sink->ids + count};
    }
    return true;
}

static bool read_runs(const struct fits_image *image, const struct fits_box *box, struct sink sink, struct error *err)
{
    /* The box as nested runs, in which axes that continue one another are merged. */
    struct run runs[3] = {{1, element_bytes(image)}, {1, 0}, {1, 0}};
    int64_t first = image->hdu.data_start;
    size_t step = element_bytes(image);
    for (int axis = 0, level = 0; axis < image->hdu.axis_count; step *= (size_t)image->hdu.length[axis++]) {
        first += box->start[axis] * (int64_t)step;
        if (box->size[axis] == 1)
            continue;
        if (runs[level].count * runs[level].step_bytes == step)
            runs[level].count *= (size_t)box->size[axis];
        else
            runs[runs[level].count == 1 ? level : ++level] = (struct run){(size_t)box->size[axis], step};
    }
    for (size_t k = 0; k < runs[2].count; k++)
        for (size_t j = 0; j < runs[1].count; j++)
            if (!read_run(image, first + (int64_t)(k * runs[2].step_bytes + j * runs[1].step_bytes), runs[0], &sink,
                          err))
                return false;
    return true;
}

bool fits_plain_read(const struct fits_image *image, const struct fits_box *box, float *voxels, struct error *err)
{
    return read_runs(image, box, (struct sink){.values = voxels}, err);
}

bool fits_plain_read_ids(const struct fits_image *image, const struct fits_box *box, int64_t *ids, struct error *err)
{
    return read_runs(image, box, (struct sink){.ids = ids}, err);
}

bool fits_plain_sample(const struct fits_image *image, double *stored, size_t *count, struct error *err)
{
    size_t total = (size_t)image->hdu.data_bytes / element_bytes(image);
    *count = MIN(*count, total);
    for (size_t i = 0; i < *count; i++) {
        /* Steps of the golden ratio fall in with no row or plane length. */
        size_t index = *count == total ? i : (size_t)(fmod((double)i * 0.6180339887498949, 1) * (double)total);
        char bytes[sizeof(double)];
        if (!fits_file_read(&image->file, image->hdu.data_start + (int64_t)(index * element_bytes(image)), bytes,
                            element_bytes(image), err))
            return false;
        stored[i] = decode(image, image->hdu.bitpix, bytes);
    }
    return true;
}

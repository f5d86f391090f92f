#include "model/scenery/image_file.h"

#include "base/file.h"
#include "cube/fits/guard.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <png.h>

/* How much of a gzipped file is inflated in search of its image. */
enum { LARGEST_FITS_BYTES = 1 << 30 };

/* Planes follow one another, each with its bottom row first. */
struct image {
    int width, height, planes;
    float *pixels;
};

double srgb_decode(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

static size_t plane_pixels(const struct image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

static bool make_room(struct image *image, double width, double height, int planes, struct error *err)
{
    if (width * height > IMAGE_MAX_PIXELS)
        return error_set(err, "%.0f x %.0f pixels is too large (the limit is as many as 4096 x 4096)", width, height);
    *image = (struct image){.width = (int)width, .height = (int)height, .planes = planes};
    image->pixels = g_new0(float, plane_pixels(image) * (size_t)planes);
    return true;
}

static void fail_png(png_structp png, const char *message)
{
    error_set(png_get_error_ptr(png), "a damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static float png_sample(const png_byte *pixel, int channel)
{
    return (float)(pixel[2 * channel] << 8 | pixel[2 * channel + 1]) / 0xffff;
}

/* Rows hold red, green, blue and alpha in 16 bits. What is transparent becomes black. */
static void take_png_rows(struct image *image, const png_byte *rows, bool is_light)
{
    for (size_t i = 0, width = (size_t)image->width; i < plane_pixels(image); i++) {
        const png_byte *pixel = rows + 8 * (plane_pixels(image) - (i / width + 1) * width + i % width);
        for (int channel = 0; channel < 3; channel++) {
            float value = png_sample(pixel, channel);
            image->pixels[(size_t)channel * plane_pixels(image) + i] =
                png_sample(pixel, 3) * (is_light ? (float)srgb_decode(value) : value);
        }
    }
}

/* *rows is the caller's to free, since libpng may jump out of here. */
static bool decode_png(png_structp png, png_infop info, struct image *image, png_byte **rows)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    if (!make_room(image, png_get_image_width(png, info), png_get_image_height(png, info), 3, png_get_error_ptr(png)))
        return false;
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    *rows = g_malloc0_n(plane_pixels(image), 8);
    for (int row = 0; row < passes * image->height; row++)
        png_read_row(png, *rows + (size_t)(row % image->height) * (size_t)image->width * 8, NULL);
    return true;
}

static bool read_png(FILE *file, bool is_light, struct image *image, struct error *err)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, fail_png, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_byte *rows = NULL;
    png_init_io(png, file);
    bool ok = decode_png(png, info, image, &rows);
    png_destroy_read_struct(&png, &info, NULL);
    if (ok)
        take_png_rows(image, rows, is_light);
    g_free(rows);
    return ok;
}

static void scale_to_peak(struct image *image)
{
    size_t count = plane_pixels(image) * (size_t)image->planes;
    float peak = 0;
    for (size_t i = 0; i < count; i++) {
        image->pixels[i] = isfinite(image->pixels[i]) ? greater(image->pixels[i], 0) : 0;
        peak = greater(image->pixels[i], peak);
    }
    for (size_t i = 0; peak > 0 && i < count; i++)
        image->pixels[i] /= peak;
}

/* The first HDU that holds an image. */
static bool read_fits_image(fitsfile *file, struct image *image, struct error *err)
{
    int status = 0, type, axes = 0;
    long sides[4] = {1, 1, 1, 1};
    for (int hdu = 1; axes < 2 && !fits_movabs_hdu(file, hdu, &type, &status); hdu++)
        if (type == IMAGE_HDU || fits_is_compressed_image(file, &status))
            fits_get_img_param(file, 4, &type, &axes, sides, &status);
    if (status || sides[0] < 1 || sides[1] < 1)
        return error_set(err, "it holds no image");
    if ((sides[2] != 1 && sides[2] != 3) || sides[3] != 1)
        return error_set(err, "an image has one plane, or three for red, green and blue; use a cube node for more");
    if (!make_room(image, (double)sides[0], (double)sides[1], (int)sides[2], err))
        return false;
    if (fits_read_img(file, TFLOAT, 1, sides[0] * sides[1] * sides[2], &(float){NAN}, image->pixels, &type, &status))
        return error_set(err, "its pixels are damaged or cut short");
    scale_to_peak(image);
    return true;
}

/* Gives the image, and then its pixels. */
static GBytes *decode_fits(fitsfile *file, const void *request G_GNUC_UNUSED, struct error *err)
{
    struct image image = {0};
    GByteArray *result = read_fits_image(file, &image, err) ? g_byte_array_new() : NULL;
    if (result) {
        g_byte_array_append(result, (const guint8 *)&image, sizeof image);
        g_byte_array_append(result, (const guint8 *)image.pixels,
                            (guint)(plane_pixels(&image) * (size_t)image.planes * sizeof(float)));
    }
    g_free(image.pixels);
    return result ? g_byte_array_free_to_bytes(result) : NULL;
}

static bool read_fits(const char *path, struct image *image, struct error *err)
{
    struct fits_file file;
    bool ok = (fits_file_open(&file, path, NULL, err) ||
               error_set(err, "neither a PNG nor a FITS file; convert it to one")) &&
              fits_file_reach(&file, LARGEST_FITS_BYTES, err);
    g_autoptr(GBytes) result = ok ? fits_guard_run_once(&file, 0, decode_fits, NULL, 0, err) : NULL;
    fits_file_close(&file);
    if (!result)
        return false;
    size_t bytes;
    const struct image *decoded = g_bytes_get_data(result, &bytes);
    *image = *decoded;
    image->pixels = g_memdup2(decoded + 1, bytes - sizeof *decoded);
    return true;
}

static bool read_image(const char *path, bool is_light, struct image *image, struct error *err)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(err, "%s", g_strerror(errno));
    png_byte signature[8];
    bool is_png = fread(signature, sizeof signature, 1, file) && !png_sig_cmp(signature, 0, sizeof signature);
    rewind(file);
    bool ok = is_png ? read_png(file, is_light, image, err) : read_fits(path, image, err);
    fclose(file);
    return ok;
}

bool image_file_read(const char *path, bool is_light, struct lookup *channels[3], struct error *err)
{
    struct image image = {0};
    bool ok = file_check(path, NULL, err) && (read_image(path, is_light, &image, err) || error_prefix(err, "%s", path));
    for (int channel = 0; ok && channel < 3; channel++) {
        size_t count = plane_pixels(&image);
        channels[channel] =
            channel >= image.planes
                ? lookup_ref(channels[0])
                : lookup_create((int[]){image.width, image.height, 1},
                                g_memdup2(image.pixels + (size_t)channel * count, count * sizeof(float)));
    }
    g_free(image.pixels);
    return ok;
}

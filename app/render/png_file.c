#include "render/png_file.h"

#include "base/file.h"
#include "base/text.h"

#include <png.h>

static const char RECIPE_KEY[] = "Vitrine";

bool png_check_path(const char *path, const struct content *content, const struct venue *venue, struct error *err)
{
    if ((content && content_reads_file(content, path)) || venue_reads_file(venue, path))
        return file_refuse_input(path, err);
    if (!file_has_extension(path, ".png"))
        return error_set(err, "%s: a picture's name must end in .png", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ||
           error_set(err, "cannot write %s: there is no folder %s", path, folder);
}

static void fail(png_structp png, const char *message)
{
    error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png G_GNUC_UNUSED, const char *message G_GNUC_UNUSED)
{
}

static void append_bytes(png_structp png, png_bytep bytes, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)size);
}

static void flush_nothing(png_structp png G_GNUC_UNUSED)
{
}

static bool encode(png_structp png, png_infop info, const struct still *still, png_text *texts, int text_count)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, (png_uint_32)still->width, (png_uint_32)still->height, still->is_deep ? 16 : 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_text(png, info, texts, text_count);
    png_set_compression_level(png, 3);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (int row = still->height - 1; row >= 0; row--)
        png_write_row(png, still->pixels + (size_t)row * (size_t)still->width * still_pixel_bytes(still));
    png_write_end(png, NULL);
    return true;
}

bool png_save(const struct still *still, const char *path, struct error *err)
{
    const struct content *content = still->subject->desc.content;
    g_autofree char *recipe = recipe_write(still), *raw_title = content_title(content);
    g_autofree char *title = text_printable(raw_title);
    png_text texts[] = {
        {.compression = PNG_ITXT_COMPRESSION_NONE, .key = (char *)RECIPE_KEY, .text = recipe},
        {.compression = PNG_ITXT_COMPRESSION_NONE, .key = "Title", .text = title},
        {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = "Vitrine " VITRINE_VERSION},
        {.compression = PNG_TEXT_COMPRESSION_NONE, .key = "Disclaimer", .text = "A model, not an observation"},
    };
    g_autoptr(GString) bytes = g_string_new(NULL);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, fail, ignore);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, bytes, append_bytes, flush_nothing);
    bool ok = encode(png, info, still, texts, subject_is_model(still->subject) ? 4 : 3);
    png_destroy_write_struct(&png, &info);
    return ok && file_replace(path, bytes->str, bytes->len, err);
}

static bool decode_recipe(png_structp png, png_infop info, struct recipe *recipe, struct error *err)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_read_info(png, info);
    recipe->size[0] = (int)png_get_image_width(png, info);
    recipe->size[1] = (int)png_get_image_height(png, info);
    recipe->bits = png_get_bit_depth(png, info);
    png_textp texts;
    for (int i = png_get_text(png, info, &texts, NULL) - 1; i >= 0; i--)
        if (strcmp(texts[i].key, RECIPE_KEY) == 0)
            return recipe_parse(texts[i].text, recipe, err);
    return error_set(err, "this picture has no record of Vitrine's settings");
}

bool png_read_recipe(const char *path, struct recipe *recipe, struct error *err)
{
    if (!file_check(path, NULL, err))
        return false;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(err, "%s: %s", path, g_strerror(errno));
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, fail, ignore);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    bool ok = decode_recipe(png, info, recipe, err);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
    return ok || error_prefix(err, "%s", path);
}

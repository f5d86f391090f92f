#include "render/overlay/font.h"

#include "base/embedded.h"
#include "base/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>

extern const struct embedded_file embedded_fonts[];

enum {
    PADDING = 3,         /* blank texels around a glyph, for the filter to reach into */
    LARGEST_RASTER = 96, /* texels to the em; larger text is magnified */
    LONGEST_TEXT_BYTES = 1024,
};

struct font {
    FT_Library library;
    FT_Face face;
    GHashTable *glyphs; /* by size and character */
    struct atlas atlas;
};

struct font *font_create(struct error *err)
{
    struct font *font = g_new0(struct font, 1);
    font->glyphs = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    font->atlas.texels = g_malloc0((size_t)ATLAS_SIDE * ATLAS_SIDE);
    const struct embedded_file *file = embedded_fonts;
    if (!FT_Init_FreeType(&font->library) &&
        !FT_New_Memory_Face(font->library, (const FT_Byte *)file->start, file->end - file->start, 0, &font->face))
        return font;
    error_set(err, "FreeType cannot read the built-in font %s", file->name);
    font_destroy(font);
    return NULL;
}

void font_destroy(struct font *font)
{
    if (!font)
        return;
    FT_Done_FreeType(font->library);
    g_hash_table_unref(font->glyphs);
    g_free(font->atlas.texels);
    g_free(font);
}

struct atlas *font_atlas(struct font *font)
{
    return &font->atlas;
}

void font_forget(struct font *font)
{
    g_hash_table_remove_all(font->glyphs);
    memset(font->atlas.texels, 0, (size_t)ATLAS_SIDE * ATLAS_SIDE);
    font->atlas = (struct atlas){.texels = font->atlas.texels};
}

static bool reserve(struct atlas *atlas, int width, int height, int corner[2])
{
    if (atlas->shelf_x + width > ATLAS_SIDE) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if (width > ATLAS_SIDE || atlas->shelf_y + height > ATLAS_SIDE) {
        atlas->is_full = true;
        return false;
    }
    corner[0] = atlas->shelf_x;
    corner[1] = atlas->shelf_y;
    atlas->shelf_x += width;
    atlas->shelf_height = MAX(atlas->shelf_height, height);
    atlas->dirty_start = atlas->dirty_end ? atlas->dirty_start : corner[1];
    atlas->dirty_end = atlas->shelf_y + atlas->shelf_height;
    return true;
}

static struct glyph_image rasterise(struct font *font, FT_Outline *outline, double texels_per_pixel)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    int left = (int)floor((double)box.xMin / 64) - PADDING, bottom = (int)floor((double)box.yMin / 64) - PADDING;
    int width = (int)ceil((double)box.xMax / 64) + PADDING - left;
    int height = (int)ceil((double)box.yMax / 64) + PADDING - bottom, at[2];
    if (!outline->n_points || !reserve(&font->atlas, width, height, at))
        return (struct glyph_image){0};
    FT_Bitmap bitmap = {.rows = (unsigned)height,
                        .width = (unsigned)width,
                        .pitch = ATLAS_SIDE,
                        .buffer = font->atlas.texels + at[1] * ATLAS_SIDE + at[0],
                        .num_grays = 256,
                        .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(outline, -64 * left, -64 * bottom);
    FT_Outline_Get_Bitmap(font->library, outline, &bitmap);
    FT_Outline_Translate(outline, 64 * left, 64 * bottom);
    /* The outermost texel is left out, so that filtering never meets a neighbour. */
    struct glyph_image image = {
        {left + 1, bottom + 1, left + width - 1, bottom + height - 1},
        {(float)(at[0] + 1), (float)(at[1] + height - 1), (float)(at[0] + width - 1), (float)(at[1] + 1)}};
    for (int i = 0; i < 4; i++)
        image.extent[i] /= texels_per_pixel;
    return image;
}

/* Heights are hinted to whole pixels. Two texels to a pixel then keep a glyph sharp at any position along the line. */
static struct glyph *create_glyph(struct font *font, gunichar character, int size)
{
    struct glyph *glyph = g_new0(struct glyph, 1);
    glyph->index = FT_Get_Char_Index(font->face, character);
    FT_GlyphSlot slot = font->face->glyph;
    if ((font->face->size->metrics.y_ppem != size && FT_Set_Pixel_Sizes(font->face, 0, (FT_UInt)size)) ||
        FT_Load_Glyph(font->face, glyph->index, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP))
        return glyph;
    glyph->advance = (double)slot->linearHoriAdvance / 65536;
    double texels_per_pixel = fmin(2, (double)LARGEST_RASTER / size);
    FT_Fixed scale = lround(65536 * texels_per_pixel);
    FT_Outline_Transform(&slot->outline, &(FT_Matrix){.xx = scale, .yy = scale});
    glyph->ink = rasterise(font, &slot->outline, texels_per_pixel);
    FT_Pos reach = lround(64 * texels_per_pixel * fmax(1, size / 14.0));
    FT_Outline_Embolden(&slot->outline, 2 * reach);
    FT_Outline_Translate(&slot->outline, -reach, -reach);
    glyph->halo = rasterise(font, &slot->outline, texels_per_pixel);
    return glyph;
}

static const struct glyph *find_glyph(struct font *font, gunichar character, int size)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GLib's way of keying by a number. */
    void *key = GUINT_TO_POINTER((unsigned)size << 21 | character);
    struct glyph *glyph = g_hash_table_lookup(font->glyphs, key);
    if (!glyph) {
        glyph = create_glyph(font, character, size);
        g_hash_table_insert(font->glyphs, key, glyph);
    }
    return glyph;
}

bool font_advance(struct font *font, struct pen *pen)
{
    if (!*pen->rest)
        return false;
    const struct glyph *glyph = find_glyph(font, g_utf8_get_char(pen->rest), pen->size);
    FT_Vector kerning = {0};
    if (pen->glyph)
        FT_Get_Kerning(font->face, pen->glyph->index, glyph->index, FT_KERNING_UNSCALED, &kerning);
    pen->x = pen->end + (double)kerning.x * pen->size / font->face->units_per_EM;
    pen->end = pen->x + glyph->advance;
    pen->glyph = glyph;
    pen->rest = g_utf8_next_char(pen->rest);
    return true;
}

double font_width(struct font *font, const char *text, int size)
{
    struct pen pen = {.rest = text, .size = size};
    while (font_advance(font, &pen))
        continue;
    return pen.end;
}

/* Where the first character that does not fit begins. */
static const char *overflow(struct font *font, const char *text, int size, double width)
{
    struct pen pen = {.rest = text, .size = size};
    while (font_advance(font, &pen) && pen.end <= width)
        text = pen.rest;
    return text;
}

char **font_wrap(struct font *font, const char *text, int size, double width, int most)
{
    g_autofree char *start = g_strndup(text, LONGEST_TEXT_BYTES),
                    *printable = text_printable(g_strdelimit(start, "\t\r\n", ' '));
    char **lines = g_new0(char *, (size_t)most + 1);
    const char *rest = g_strstrip(printable);
    for (int i = 0; i < most && *rest; i++) {
        const char *end = overflow(font, rest, size, width);
        bool is_cut = *end && i == most - 1;
        const char *space = *end ? g_strrstr_len(rest, end - rest + 1, " ") : NULL;
        if (is_cut)
            end = overflow(font, rest, size, width - font_width(font, "…", size));
        else if (space)
            end = space;
        lines[i] = g_strdup_printf("%.*s%s", (int)(end - rest), rest, is_cut ? "…" : "");
        rest = end + strspn(end, " ");
    }
    return lines;
}

char *font_line(struct font *font, const char *text, int size, double width)
{
    char **lines = font_wrap(font, text, size, width, 1), *line = *lines;
    g_free(lines);
    return line ? line : g_strdup("");
}

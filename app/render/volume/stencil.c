#include "render/volume/stencil.h"

enum { SLICE_TEXELS = 1 << 21, BOX_WORDS = 4 };

/* A little beyond three quarters of a texel, where interpolation has fallen to a quarter. */
enum { BOX_MARGIN = BOX_UNITS * 3 / 4 + 1 };

static struct region texels_of(const struct stencil *stencil, const struct region *voxels)
{
    struct region texels = {0};
    for (int axis = 0; axis < 3 && region_voxels(voxels); axis++) {
        texels.start[axis] = voxels->start[axis] / stencil->bin[axis];
        texels.size[axis] =
            (voxels->start[axis] + voxels->size[axis] - 1) / stencil->bin[axis] + 1 - texels.start[axis];
    }
    return texels;
}

static struct stencil *create_stencil(const struct volume *volume, struct mask *mask)
{
    struct stencil *stencil = g_rc_box_new0(struct stencil);
    stencil->renderer = volume->renderer;
    stencil->mask = mask_ref(mask);
    stencil->region = volume->field->region;
    memcpy(stencil->bin, volume->field->bin, sizeof stencil->bin);
    stencil->brick_count = volume->brick_count;
    stencil->bricks = g_new0(struct stencil_brick, (size_t)volume->brick_count);
    for (int i = 0; i < volume->brick_count; i++) {
        struct stencil_brick *brick = &stencil->bricks[i];
        brick->stored = volume->bricks[i].stored;
        for (int axis = 0; axis < 3; axis++)
            brick->stored.start[axis] += stencil->region.start[axis] / stencil->bin[axis];
        brick->slabs = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        for (int z = 0; z < brick->stored.size[2]; z += BLOCK)
            g_ptr_array_add(brick->slabs, g_array_new(false, false, sizeof(GLuint[BOX_WORDS])));
    }
    return stencil;
}

struct stencil *stencil_acquire(const struct volume *volume, struct mask *mask)
{
    GPtrArray *in_use = volume->renderer->stencils;
    for (guint i = 0; i < in_use->len; i++) {
        struct stencil *stencil = in_use->pdata[i];
        if (stencil->mask == mask && region_equal(&stencil->region, &volume->field->region) &&
            memcmp(stencil->bin, volume->field->bin, sizeof stencil->bin) == 0)
            return g_rc_box_acquire(stencil);
    }
    struct stencil *stencil = create_stencil(volume, mask);
    g_ptr_array_add(in_use, stencil);
    return stencil;
}

static void clear_stencil(void *pointer)
{
    struct stencil *stencil = pointer;
    g_ptr_array_remove_fast(stencil->renderer->stencils, stencil);
    allocation_release(stencil->allocation);
    for (int i = 0; i < stencil->brick_count; i++) {
        glDeleteTextures(1, &stencil->bricks[i].texture);
        gl_array_clear(&stencil->bricks[i].list.boxes);
        g_ptr_array_unref(stencil->bricks[i].slabs);
    }
    g_free(stencil->bricks);
    labels_unref(stencil->held.labels);
    labels_unref(stencil->coming.labels);
    mask_unref(stencil->mask);
}

void stencil_release(struct stencil *stencil)
{
    if (stencil)
        g_rc_box_release_full(stencil, clear_stencil);
}

/* Texels side by side, counted from the corner of the region that is being visited. */
typedef void stretch_visitor(void *context, const int first[3], int length, int64_t id);

static void visit_stretches(const struct stencil *stencil, const struct region *texels, stretch_visitor *visit,
                            void *context)
{
    const struct labels *labels = stencil->coming.labels;
    const int *bin = stencil->bin, *start = texels->start;
    int end[3];
    for (int axis = 0; axis < 3; axis++)
        end[axis] = MIN((start[axis] + texels->size[axis]) * bin[axis], labels_shape(labels)[axis]);
    for (int z = start[2] * bin[2]; z < end[2]; z++) {
        for (int y = start[1] * bin[1]; !labels_channel_is_empty(labels, z) && y < end[1]; y++) {
            size_t count;
            const struct label_run *runs = labels_row(labels, y, z, &count);
            for (const struct label_run *run = runs; run < runs + count; run++) {
                int left = MAX(run->x / bin[0] - start[0], 0);
                int right = MIN((run->x + run->length - 1) / bin[0] + 1 - start[0], texels->size[0]);
                if (left < right)
                    visit(context, (int[]){left, y / bin[1] - start[1], z / bin[2] - start[2]}, right - left, run->id);
            }
        }
    }
}

static int code_of(int64_t id)
{
    return (int)(id % STENCIL_CODES);
}

struct raster {
    const int *size;
    uint16_t *texels;
};

static void fill_stretch(void *context, const int first[3], int length, int64_t id)
{
    const struct raster *raster = context;
    size_t row = (size_t)first[2] * (size_t)raster->size[1] + (size_t)first[1];
    uint16_t *texels = raster->texels + row * (size_t)raster->size[0] + first[0];
    for (int x = 0, texel = STENCIL_FIRST_CODE + code_of(id); x < length; x++)
        texels[x] = (uint16_t)texel;
}

static void upload(const struct stencil *stencil, const struct stencil_brick *brick, const struct region *texels)
{
    struct raster raster = {texels->size, g_new0(uint16_t, region_voxels(texels))};
    visit_stretches(stencil, texels, fill_stretch, &raster);
    const int *start = texels->start, *corner = brick->stored.start;
    glTextureSubImage3D(brick->texture, 0, start[0] - corner[0], start[1] - corner[1], start[2] - corner[2],
                        texels->size[0], texels->size[1], texels->size[2], GL_RED, GL_UNSIGNED_SHORT, raster.texels);
    g_free(raster.texels);
}

/* For each block of a slab, a bit for each of its planes that is in use, along each axis. */
struct occupancy {
    int columns;
    uint8_t (*planes)[3];
};

static void occupy_stretch(void *context, const int first[3], int length, int64_t id G_GNUC_UNUSED)
{
    const struct occupancy *occupancy = context;
    for (int x = first[0]; x < first[0] + length; x++) {
        uint8_t *planes = occupancy->planes[first[1] / BLOCK * occupancy->columns + x / BLOCK];
        planes[0] |= (uint8_t)(1 << x % BLOCK);
        planes[1] |= (uint8_t)(1 << first[1] % BLOCK);
        planes[2] |= (uint8_t)(1 << first[2]);
    }
}

static void add_box(GArray *boxes, const int block[3], const uint8_t planes[3], const int size[3])
{
    GLuint box[BOX_WORDS] = {0};
    for (int axis = 0; axis < 3; axis++) {
        int low = (block[axis] * BLOCK + g_bit_nth_lsf(planes[axis], -1)) * BOX_UNITS - BOX_MARGIN;
        int high = (block[axis] * BLOCK + g_bit_nth_msf(planes[axis], BLOCK)) * BOX_UNITS + BOX_MARGIN;
        box[axis] = (GLuint)MAX(low, 0) | (GLuint)MIN(high, (size[axis] - 1) * BOX_UNITS) << 16;
    }
    g_array_append_val(boxes, box);
}

static void find_boxes(const struct stencil *stencil, struct stencil_brick *brick, int slab)
{
    const int *size = brick->stored.size;
    struct region texels = brick->stored;
    texels.start[2] += slab * BLOCK;
    texels.size[2] = MIN(BLOCK, size[2] - slab * BLOCK);
    int columns = (size[0] + BLOCK - 1) / BLOCK, count = columns * ((size[1] + BLOCK - 1) / BLOCK);
    struct occupancy occupancy = {columns, g_malloc0_n((size_t)count, sizeof *occupancy.planes)};
    visit_stretches(stencil, &texels, occupy_stretch, &occupancy);
    GArray *boxes = g_array_set_size(brick->slabs->pdata[slab], 0);
    for (int i = 0; i < count; i++)
        if (occupancy.planes[i][0])
            add_box(boxes, (int[]){i % columns, i / columns, slab}, occupancy.planes[i], size);
    g_free(occupancy.planes);
}

static bool list_boxes(struct stencil_brick *brick, struct error *err)
{
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(GLuint[BOX_WORDS]));
    for (guint i = 0; i < brick->slabs->len; i++) {
        const GArray *slab = brick->slabs->pdata[i];
        g_array_append_vals(all, slab->data, slab->len);
    }
    brick->list.count = (int)all->len;
    brick->list.solid = fmin(1, (double)all->len * BLOCK * BLOCK * BLOCK / (double)region_voxels(&brick->stored));
    return gl_array_load(&brick->list.boxes, GL_RGBA32UI, all->data, all->len * sizeof(GLuint[BOX_WORDS]), err);
}

/* The cursor counts the stale planes that have been renewed. */
static enum step renew_brick(struct stencil *stencil, struct stencil_brick *brick, struct error *err)
{
    if (!brick->texture)
        return allocator_advance(stencil->renderer->allocator, &stencil->allocation, GL_R16, brick->stored.size,
                                 &brick->texture, err);
    struct region stale = region_overlap(&stencil->stale, &brick->stored), slice = stale;
    if (!region_voxels(&stale))
        return brick_cursor_step(&stencil->cursor, 0);
    slice.start[2] += stencil->cursor.item;
    slice.size[2] =
        CLAMP(SLICE_TEXELS / (brick->stored.size[0] * brick->stored.size[1]), 1, stale.size[2] - stencil->cursor.item);
    upload(stencil, brick, &slice);
    int first = slice.start[2] - brick->stored.start[2], end = first + slice.size[2];
    /* A slab that the last slice began has been done whole. */
    for (int slab = (first + (stencil->cursor.item ? BLOCK - 1 : 0)) / BLOCK; slab * BLOCK < end; slab++)
        find_boxes(stencil, brick, slab);
    stencil->cursor.item += slice.size[2];
    if (stencil->cursor.item == stale.size[2] && !list_boxes(brick, err)) {
        stencil->cursor.item = 0;
        return STEP_FAILED;
    }
    return brick_cursor_step(&stencil->cursor, stale.size[2]);
}

enum step stencil_advance(struct stencil *stencil, int revision, struct error *err)
{
    if (stencil->held.labels && stencil->held.revision >= revision)
        return STEP_DONE;
    if (!stencil->coming.labels) {
        stencil->coming = mask_state(stencil->mask);
        struct region changed =
            stencil->held.labels ? labels_changed(stencil->held.labels, stencil->coming.labels) : stencil->region;
        stencil->stale = texels_of(stencil, &changed);
        stencil->cursor = (struct brick_cursor){0};
    }
    if (stencil->cursor.brick < stencil->brick_count)
        return renew_brick(stencil, &stencil->bricks[stencil->cursor.brick], err);
    labels_unref(stencil->held.labels);
    stencil->held = stencil->coming;
    stencil->coming.labels = NULL;
    return STEP_WORKED;
}

void stencil_set_source(const struct stencil *stencil, int64_t id)
{
    const struct label_source *source = labels_find(stencil->held.labels, id);
    gl_set_float("given_hand_code", source ? code_of(id) : -1);
    struct region texels = source ? texels_of(stencil, &source->bounds) : (struct region){0};
    struct bounds bounds = region_bounds(&texels, NULL);
    gl_set_vec3("given_hand_low", bounds.low);
    gl_set_vec3("given_hand_high", bounds.high);
}

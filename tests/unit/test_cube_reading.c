/* What the command line does not reach: arbitrary regions, many threads, cancelling, and files that change. */
#include "unit.h"

#include "cube/align.h"
#include "cube/fits.h"
#include "cube/world.h"

#include <fitsio.h>
#include <glib/gstdio.h>
#include <unistd.h>
#include <zlib.h>

enum { NX = 37, NY = 23, NZ = 19, THREADS = 4 };

static const char cards[] = "CTYPE1  = 'GLON-CAR'\nCRVAL1  = 0\nCRPIX1  = 11\nCDELT1  = -0.5\n"
                            "CTYPE2  = 'GLAT-CAR'\nCRVAL2  = 0\nCRPIX2  = 1\nCDELT2  = 0.25\n"
                            "CTYPE3  = 'FREQ'\nCRVAL3  = 1E11\nCRPIX3  = 1\nCDELT3  = 1E6\nRESTFRQ = 1E11\n";

struct fixture {
    struct cube *cube; /* each voxel holds its own index */
    char *folder, *plain, *other;
};

static int set_up(void **state)
{
    struct fixture *fixture = *state = g_new(struct fixture, 1);
    float *voxels = g_new(float, NX *NY *NZ);
    for (int i = 0; i < NX * NY * NZ; i++)
        voxels[i] = (float)i;
    struct error err;
    fixture->cube = fits_cube_from_memory(cards, (int[]){NX, NY, NZ}, voxels, &err);
    fixture->folder = g_dir_make_tmp(NULL, NULL);
    fixture->plain = g_build_filename(fixture->folder, "plain.fits", NULL);
    fixture->other = g_build_filename(fixture->folder, "other.fits", NULL);
    return !fits_write_cube(fixture->cube, fixture->plain, NULL, &err);
}

static int tear_down(void **state)
{
    struct fixture *fixture = *state;
    cube_unref(fixture->cube);
    char *paths[] = {fixture->plain, fixture->other, fixture->folder};
    int status = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        status = g_remove(paths[i]);
        g_free(paths[i]);
    }
    g_free(fixture);
    return status; /* the folder goes only if nothing was left in it */
}

struct reader {
    const struct cube *cube;
    guint32 seed;
    int faults;
};

static bool region_is_right(const struct cube *cube, const struct region *region)
{
    float voxels[NX * NY * NZ], *voxel = voxels;
    struct error err;
    bool right = cube_read(cube, region, voxels, &err);
    for (int z = region->start[2]; z < region->start[2] + region->size[2]; z++)
        for (int y = region->start[1]; y < region->start[1] + region->size[1]; y++)
            for (int x = region->start[0]; x < region->start[0] + region->size[0]; x++)
                right = right && *voxel++ == (float)((z * NY + y) * NX + x);
    double sky[2];
    return right && world_sky(cube->world, region->start[0], region->start[1], sky) &&
           fabs(sky[0] - fmod(365 - 0.5 * region->start[0], 360)) + fabs(sky[1] - 0.25 * region->start[1]) < 1e-9;
}

static void read_at_random(void *context)
{
    struct reader *reader = context;
    GRand *random = g_rand_new_with_seed(reader->seed);
    for (int i = 0; i < 300; i++) {
        struct region region = cube_region(reader->cube);
        for (int axis = 0; axis < 3; axis++) {
            if (g_rand_boolean(random))
                continue;
            region.start[axis] = g_rand_int_range(random, 0, region.size[axis]);
            region.size[axis] = g_rand_int_range(random, 1, region.size[axis] - region.start[axis] + 1);
        }
        reader->faults += !region_is_right(reader->cube, &region);
    }
    g_rand_free(random);
}

/* Takes over the cube. */
static void assert_threads_agree(struct cube *cube)
{
    assert_non_null(cube);
    struct reader readers[THREADS];
    struct job *jobs[THREADS];
    for (int i = 0; i < THREADS; i++) {
        readers[i] = (struct reader){cube, (guint32)i, 0};
        jobs[i] = job_start(read_at_random, &readers[i]);
    }
    for (int i = 0; i < THREADS; i++)
        job_finish(jobs[i]);
    cube_unref(cube);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(readers[i].faults, 0);
}

static void write_tiled(const char *from, const char *to)
{
    fitsfile *plain, *tiled;
    int status = 0;
    fits_open_diskfile(&plain, from, READONLY, &status);
    fits_create_diskfile(&tiled, to, &status);
    fits_set_compression_type(tiled, GZIP_1, &status);
    fits_set_quantize_level(tiled, 0, &status);
    fits_img_compress(plain, tiled, &status);
    fits_close_file(tiled, &status);
    fits_close_file(plain, &status);
    assert_int_equal(status, 0);
}

static void many_threads_can_read_any_regions(void **state)
{
    struct fixture *fixture = *state;
    struct error err;
    write_tiled(fixture->plain, fixture->other);
    assert_threads_agree(cube_ref(fixture->cube));
    assert_threads_agree(fits_open_cube(&(struct fits_desc){.path = fixture->plain}, &err));
    assert_threads_agree(fits_open_cube(&(struct fits_desc){.path = fixture->other}, &err));
    assert_threads_agree(cube_align(fixture->cube, fixture->cube, ALIGN_LINE, &err));
}

static void rising_frequency_is_falling_radio_velocity(void **state)
{
    const struct cube *cube = ((struct fixture *)*state)->cube;
    assert_true(cube->depth_reversed);
    assert_near(cube->pixel_aspect, 0.5, 1e-12);
    assert_near(world_depth(cube->world, -0.5), 299792.458 * 0.5e-5, 1e-9);
    assert_string_equal(world_axis(cube->world, 0).name, "Galactic longitude");
    assert_false(world_axis(cube->world, 0).in_hours);
}

TEST(with_no_world_the_axes_are_indices)
{
    double position[2];
    assert_false(world_sky(NULL, 3, 4, position));
    assert_near(position[1], 4, 0);
    assert_near(world_depth(NULL, 7), 7, 0);
    assert_string_equal(world_axis(NULL, 2).name, "Channel");
}

static void a_file_cut_short_after_opening_fails_the_read(void **state)
{
    struct fixture *fixture = *state;
    struct error err;
    struct cube *cube = fits_open_cube(&(struct fits_desc){.path = fixture->plain}, &err);
    assert_int_equal(truncate(fixture->plain, 4000), 0);
    float voxel;
    assert_false(cube_read(cube, &(struct region){{0, 0, NZ - 1}, {1, 1, 1}}, &voxel, &err));
    assert_non_null(strstr(err.message, "plain.fits: the file has been truncated"));
    cube_unref(cube);
}

static void inflating_and_writing_can_be_cancelled(void **state)
{
    struct fixture *fixture = *state;
    struct progress progress = {.cancelled = true};
    struct error err;
    gzFile archive = gzopen(fixture->other, "wb");
    gzputs(archive, "SIMPLE");
    gzclose(archive);
    assert_null(fits_open_cube(&(struct fits_desc){.path = fixture->other, .progress = &progress}, &err));
    assert_non_null(strstr(err.message, "cancelled"));
    assert_false(fits_write_cube(fixture->cube, fixture->plain, &progress, &err));
    assert_threads_agree(fits_open_cube(&(struct fits_desc){.path = fixture->plain}, &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(many_threads_can_read_any_regions, set_up, tear_down),
        cmocka_unit_test_setup_teardown(rising_frequency_is_falling_radio_velocity, set_up, tear_down),
        cmocka_unit_test(with_no_world_the_axes_are_indices),
        cmocka_unit_test_setup_teardown(a_file_cut_short_after_opening_fails_the_read, set_up, tear_down),
        cmocka_unit_test_setup_teardown(inflating_and_writing_can_be_cancelled, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

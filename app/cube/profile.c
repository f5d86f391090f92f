#include "cube/profile.h"

static void read_values(void *context)
{
    struct profile *profile = context;
    int channels = profile->cube->shape[2];
    profile->values = g_new(float, (size_t)channels);
    if (!cube_read(profile->cube, &(struct region){{profile->x, profile->y, 0}, {1, 1, channels}}, profile->values,
                   &profile->err))
        g_clear_pointer(&profile->values, g_free);
}

struct profile *profile_start(struct cube *cube, int x, int y)
{
    struct profile *profile = g_rc_box_new0(struct profile);
    profile->cube = cube_ref(cube);
    profile->x = x;
    profile->y = y;
    profile->job = job_start(read_values, profile);
    return profile;
}

bool profile_is_done(const struct profile *profile)
{
    return job_is_done(profile->job);
}

struct profile *profile_ref(struct profile *profile)
{
    return profile ? g_rc_box_acquire(profile) : NULL;
}

static void clear_profile(void *pointer)
{
    struct profile *profile = pointer;
    job_finish(profile->job);
    g_free(profile->values);
    cube_unref(profile->cube);
}

void profile_release(struct profile *profile)
{
    if (profile)
        g_rc_box_release_full(profile, clear_profile);
}

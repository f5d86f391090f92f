#include "render/optics.h"

#include "render/gl.h"
#include "render/shader.h"

void optics_define(GString *defines, bool is_curved)
{
    shader_define(defines, "CURVED", is_curved);
}

void optics_set_places(const struct view *view)
{
    double across = (view->right - view->left) / view->width, up = (view->top - view->bottom) / view->height;
    gl_set_vec4("pixel_to_place", vec3_of(across, up, view->left), view->bottom);
}

/* An eye's offset is linear in the direction, so a matrix gives the origins as another gives the directions. */
static void set_curved_rays(const struct sight *sight)
{
    const struct view *view = &sight->view;
    vec3 origins[3], directions[3];
    for (int i = 0; i < 3; i++) {
        vec3 offset = vec3_cross(vec3_of(i == 0, i == 1, i == 2), view->curve.zenith);
        origins[i] = transform_direction(&sight->eye_to_volume, vec3_scale(offset, view->curve.eye_offset_m));
        directions[i] = vec3_sub(sight->eye_to_volume.axis[i], vec3_scale(origins[i], view->curve.convergence));
    }
    gl_set_mat3("ray_origins", origins);
    gl_set_mat3("ray_directions", directions);
    gl_set_vec3("ray_eye", sight->eye);
    optics_set_places(view);
    gl_set_int("casts_fisheye", view->projection == PROJECTION_FISHEYE);
    gl_set_float("widest_place", view->curve.aperture_rad / 2);
}

void optics_set_rays(const struct sight *sight)
{
    if (sight->is_curved) {
        set_curved_rays(sight);
        return;
    }
    gl_set_mat3("ray_origins", sight->origins);
    gl_set_mat3("ray_directions", sight->directions);
}

static void set_curved_points(const struct view *view)
{
    double across = view->width / (view->right - view->left), up = view->height / (view->top - view->bottom);
    gl_set_vec4("place_to_pixel", vec3_of(across, up, -view->left * across), -view->bottom * up);
    gl_set_int("sees_fisheye", view->projection == PROJECTION_FISHEYE);
    gl_set_float("half_aperture", view->curve.aperture_rad / 2);
    gl_set_vec3("zenith", view->curve.zenith);
    gl_set_float("eye_offset", view->curve.eye_offset_m);
    gl_set_float("convergence", view->curve.convergence);
}

void optics_set_points(const struct sight *sight)
{
    gl_set_mat3("volume_to_eye", sight->volume_to_eye.axis);
    if (sight->is_curved) {
        set_curved_points(&sight->view);
        return;
    }
    gl_set_vec4("to_x", sight->to_x.gradient, sight->to_x.constant);
    gl_set_vec4("to_y", sight->to_y.gradient, sight->to_y.constant);
    gl_set_vec4("to_w", sight->to_w.gradient, sight->to_w.constant);
}

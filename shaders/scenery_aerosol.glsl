// The light that an aerosol sends along a ray, for each unit of its scattering.

layout(binding = SHADOWS_UNIT) uniform sampler3D shadows;
layout(binding = GLOWS_UNIT) uniform sampler3D glows;
HELD(vec3, lit_slot_size);

// The light that follows the shadows has been scattered a few times, and remembers little of its direction. Its gain
// makes the lit face of a thick white cloud about as bright as a Lambertian one.
const float DEEP_GAIN = 6 * (1 - GLOW_SHARE), DEEP_ANISOTROPY = 0.15;

// Henyey and Greenstein's phase function.
float phase(float cosine, float anisotropy)
{
    float root = inversesqrt(max(1 + anisotropy * (anisotropy - 2 * cosine), 1e-6));
    return (1 - anisotropy * anisotropy) / (4 * PI) * root * root * root;
}

vec3 scattered_light(Ray ray, Site site, float path, float anisotropy)
{
    vec4 shadow = textureLod(shadows, place_in_slots(site, lit_slot_size, SHADOW_SIDE), 0);
    vec4 glow = textureLod(glows, place_in_slots(site, lit_slot_size, GLOW_SIDE), 0);
    vec3 radiance = glow.rgb;
    for (int i = 0; i < LIGHTS; i++) {
        Light light = light_at(i, ray_point(ray, path));
        float cosine = dot(light.toward, ray.direction), squared = shadow[i] * shadow[i];
        float once = squared * squared * phase(cosine, anisotropy);
        float again = DEEP_GAIN * glow.a * shadow[i] * phase(cosine, DEEP_ANISOTROPY * anisotropy);
        radiance += light.irradiance * (once + again);
    }
    return radiance;
}

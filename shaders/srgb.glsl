vec3 srgb_decode(vec3 encoded)
{
    return mix(pow((max(encoded, 0) + 0.055) / 1.055, vec3(2.4)), encoded / 12.92, lessThan(encoded, vec3(0.04045)));
}

vec3 srgb_encode(vec3 light)
{
    return mix(1.055 * pow(max(light, 1e-6), vec3(1 / 2.4)) - 0.055, light * 12.92, lessThan(light, vec3(0.0031308)));
}

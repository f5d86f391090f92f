// A scenery's lights and its sky.

uniform vec3 sky_zenith, sky_horizon, sky_ground;

// A place is a position and 1, or the direction toward a distant light and 0.
HELD(vec4, light_place_0);
HELD(vec4, light_place_1);
HELD(vec4, light_place_2);
HELD(vec4, light_place_3);
HELD(vec3, light_color_0);
HELD(vec3, light_color_1);
HELD(vec3, light_color_2);
HELD(vec3, light_color_3);

const float PI = 3.14159265;
// A shadow is stored as exp(-depth / SHADOW_DEPTH), which is smoother to interpolate and tells more of the deep shade.
const float SHADOW_DEPTH = 4;
// Of the light that is scattered many times, this share is smooth. The rest follows the shadows, and shows the billows.
const float GLOW_SHARE = 0.5;

struct Light {
    vec3 toward, irradiance;
    float distance;
};

Light light_at(int number, vec3 point)
{
#define OF_LIGHT(name) (number == 0 ? name##0 : number == 1 ? name##1 : number == 2 ? name##2 : name##3)
    vec4 place = OF_LIGHT(light_place_);
    vec3 color = OF_LIGHT(light_color_);
    vec3 offset = place.xyz - place.w * point;
    float nearness = inversesqrt(max(dot(offset, offset), 1e-16));
    return Light(offset * nearness, color * nearness * nearness, place.w != 0 ? 1 / nearness : 1e20);
}

vec3 sky_toward(vec3 direction)
{
    float fall = 1 - abs(direction.y);
    fall *= fall;
    fall *= fall;
    return direction.y > 0 ? mix(sky_zenith, sky_horizon, fall) : mix(sky_ground, sky_horizon, fall * fall * fall);
}

// Declares a value that an inner loop reads, which the program sets as the uniform `given_NAME`. Some drivers fetch a
// uniform afresh at each use, at a twentieth of the cost of a sample; the idle max() makes them keep it in a register.
#define HELD(type, name) uniform type given_##name; type name = max(given_##name, type(LOWEST_##type))
#define LOWEST_float -3e38
#define LOWEST_vec2 -3e38
#define LOWEST_vec3 -3e38
#define LOWEST_vec4 -3e38
#define LOWEST_ivec3 -1

// Hands a ray, front to back, the stretches of its path over which it is inside the same volumes.

layout(binding = NODES_UNIT) uniform isamplerBuffer nodes;
uniform ivec2 node_range; // render/scenery/hierarchy.h

const int LISTED_MOST = 8;

// Volumes by number. Those that do not fit the list are known only to lie between two numbers.
struct Company {
    uvec4 list; // 16 bits each
    int count;
    ivec2 others;
};

const Company NOBODY = Company(uvec4(0), 0, ivec2(0x7fff, -1));

void company_add(inout Company company, int number)
{
    company.list = company.list << 16 | uvec4(number, company.list.xyz >> 16);
    company.count++;
    company.others = ivec2(min(company.others.x, number), max(company.others.y, number));
}

bool company_remains(Company company)
{
    return company.count > 0 && company.others.x <= company.others.y;
}

int company_next(inout Company company)
{
    if (company.count > LISTED_MOST)
        return company.others.x++;
    int number = int(company.list.x & 0xffffu);
    company.list = company.list >> 16 | uvec4(company.list.yzw << 16, 0);
    company.count--;
    return number;
}

struct Stretch {
    float start, end;
    float last; // the ray meets nothing beyond this
    int finest; // -1 where the ray meets nothing more
    float finest_step;
    Company others;
};

void stretch_meet(inout Stretch stretch, int number, float start, float end, float step)
{
    stretch.last = max(stretch.last, end);
    if (start > stretch.start) {
        stretch.end = min(stretch.end, start);
    } else if (start < stretch.start) {
        stretch = Stretch(start, min(end, stretch.start), stretch.last, number, step, NOBODY);
    } else {
        bool is_finer = step < stretch.finest_step;
        company_add(stretch.others, is_finer ? stretch.finest : number);
        stretch.finest = is_finer ? number : stretch.finest;
        stretch.finest_step = min(step, stretch.finest_step);
        stretch.end = min(stretch.end, end);
    }
}

// The next volume whose box the ray meets between `path` and the stretch's end, or -1.
int next_leaf(inout Stretch stretch, Ray ray, float path, inout int node, int end)
{
    int number;
    do {
        ivec4 low = texelFetch(nodes, 2 * node), high = texelFetch(nodes, 2 * node + 1);
        vec2 span = ray_span(ray, intBitsToFloat(low.xyz), intBitsToFloat(high.xyz));
        span = vec2(max(span.x * (1 - 1e-6), path), span.y * (1 + 1e-6));
        bool meets = span.x <= min(span.y, stretch.end);
        stretch.last = !meets && span.x <= span.y ? max(stretch.last, span.y) : stretch.last;
        number = meets ? high.w : -1;
        node = meets ? node + 1 : low.w;
    } while (number < 0 && node < end);
    return number;
}

Stretch stretch_from(Ray ray, float path)
{
    Stretch stretch = Stretch(ray.leave, ray.leave, 0, -1, 0, NOBODY);
    Ray in_scene = ray;
    in_scene.origin += coarse_origin;
    int node = node_range.x, end = node_range.y;
    if (node == end)
        return stretch;
    do {
        int number = next_leaf(stretch, in_scene, path, node, end);
        if (number >= 0) {
            Crossing crossing = crossing_of(ray, number);
            float start = max(crossing.enter, path);
            if (start < crossing.leave)
                stretch_meet(stretch, number, start, crossing.leave, crossing.step);
        }
    } while (node < end);
    return stretch;
}

/* Wavefront OBJ: v and f lines are read, and the rest is passed over. */
#include "base/text.h"
#include "base/text_file.h"
#include "model/scenery/surface.h"

static const char SPACES[] = " \t";

static bool read_vertex(char **rest, GArray *vertices, struct error *err)
{
    vec3 vertex;
    for (int axis = 0; axis < 3; axis++) {
        const char *word = strtok_r(NULL, SPACES, rest);
        if (!word)
            return error_set(err, "a vertex needs three numbers");
        if (!number_parse(word, &vertex.at[axis], NULL) || fabs(vertex.at[axis]) > 1e12)
            return error_set(err, "'%.40s' is not a coordinate%s", word,
                             strchr(word, ',') ? "; use a decimal point, and spaces between numbers" : "");
    }
    g_array_append_val(vertices, vertex);
    return true;
}

/* A polygon becomes a fan of triangles. */
static bool read_face(char **rest, const GArray *vertices, struct surface *surface, struct error *err)
{
    vec3 first = {0}, last = {0};
    int count = 0;
    for (const char *word; (word = strtok_r(NULL, SPACES, rest)); count++) {
        char *end;
        gint64 number = g_ascii_strtoll(word, &end, 10), total = vertices->len;
        if ((*end && *end != '/') || number == 0 || number > total || number < -total)
            return error_set(err, "'%.40s' is not one of the %u vertices so far, which count from 1", word,
                             vertices->len);
        vec3 corner = g_array_index(vertices, vec3, number > 0 ? number - 1 : total + number);
        if (count >= 2)
            surface_add(surface, first, last, corner);
        if (surface->triangles->len > SURFACE_MAX_TRIANGLES)
            return error_set(err, "a surface can have at most %d triangles", SURFACE_MAX_TRIANGLES);
        first = count ? first : corner;
        last = corner;
    }
    return count >= 3 || error_set(err, "a face needs at least three vertices");
}

static bool read_line(char *line, GArray *vertices, struct surface *surface, struct error *err)
{
    line[strcspn(line, "#")] = 0;
    char *rest;
    const char *keyword = strtok_r(line, SPACES, &rest);
    if (keyword && g_ascii_strcasecmp(keyword, "v") == 0)
        return read_vertex(&rest, vertices, err);
    return !keyword || g_ascii_strcasecmp(keyword, "f") != 0 || read_face(&rest, vertices, surface, err);
}

/* Ends the line, joining to it those that follow a backslash. Returns the next one. */
static char *cut_line(char *line, int *number)
{
    char *end = strchrnul(line, '\n');
    for (++*number; *end && end > line && end[-1] == '\\'; ++*number) {
        end[-1] = end[0] = ' ';
        end = strchrnul(end, '\n');
    }
    char *next = *end ? end + 1 : end;
    *end = 0;
    return next;
}

struct surface *surface_read_obj(const char *path, struct error *err)
{
    g_autofree char *text = text_file_read(path, err);
    if (!text)
        return NULL;
    g_autoptr(GArray) vertices = g_array_new(false, false, sizeof(vec3));
    struct surface *surface = surface_create();
    bool ok = true;
    int number = 0;
    for (char *line = text, *next; ok && *line; line = next) {
        next = cut_line(line, &number);
        ok = read_line(line, vertices, surface, err) || error_prefix(err, "%s:%d", path, number);
    }
    if (!ok || !(surface->triangles->len || error_set(err, "%s: no faces (lines such as f 1 2 3) with any area", path)))
        g_clear_pointer(&surface, surface_destroy);
    return surface;
}

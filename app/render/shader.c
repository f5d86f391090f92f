#include "render/shader.h"

#include "base/embedded.h"

extern const struct embedded_file embedded_shaders[];

/* Looks combine into more programs than memory holds. A long show needs fewer than this. */
enum { MOST_PROGRAMS = 96 };

struct program {
    GLuint id;
    bool is_checked;
    uint64_t last_use;
};

struct shaders {
    GHashTable *programs; /* by name and defines */
    uint64_t uses;
};

static void destroy_program(void *pointer)
{
    struct program *program = pointer;
    glDeleteProgram(program->id);
    g_free(program);
}

struct shaders *shaders_create(void)
{
    struct shaders *shaders = g_new0(struct shaders, 1);
    shaders->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, destroy_program);
    if (GLAD_GL_ARB_parallel_shader_compile)
        glMaxShaderCompilerThreadsARB(2);
    return shaders;
}

void shaders_destroy(struct shaders *shaders)
{
    g_hash_table_unref(shaders->programs);
    g_free(shaders);
}

void shader_define(GString *defines, const char *name, int value)
{
    g_string_append_printf(defines, "#define %s %d\n", name, value);
}

void shader_define_file(GString *defines, const char *name, const char *file)
{
    g_string_append_printf(defines, "// %s \"%s\"\n", name, file);
}

/* `operand` is a quoted name, or one that `defines` gives a file for. */
static const char *included_text(const char *operand, const char *defines)
{
    const char *quoted = strchr(*operand == '"' ? operand : strstr(defines, operand), '"') + 1;
    g_autofree char *name = g_strndup(quoted, strcspn(quoted, "\""));
    return embedded_find(embedded_shaders, name)->start;
}

/* GLSL has no #include. Pasting the text in place leaves any #if around it to the compiler. */
static char *whole_source(const char *name, const char *defines)
{
    GString *source = g_string_new("#version 450 core\n");
    g_string_append(source, defines);
    g_string_append(source, embedded_find(embedded_shaders, name)->start);
    static const char DIRECTIVE[] = "#include ";
    for (const char *line; (line = strstr(source->str, DIRECTIVE));) {
        size_t length = strcspn(line, "\n");
        g_autofree char *operand = g_strndup(line + strlen(DIRECTIVE), length - strlen(DIRECTIVE));
        gssize at = line - source->str;
        g_string_erase(source, at, (gssize)length);
        g_string_insert(source, at, included_text(operand, defines));
    }
    return g_string_free(source, false);
}

static void attach(GLuint program, GLenum stage, const char *name, const char *defines)
{
    g_autofree char *source = whole_source(name, defines);
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const char *const[]){source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void forget_stalest(struct shaders *shaders)
{
    GHashTableIter iterator;
    void *stalest_key = NULL;
    uint64_t stalest_use = UINT64_MAX;
    g_hash_table_iter_init(&iterator, shaders->programs);
    for (void *key, *value; g_hash_table_iter_next(&iterator, &key, &value);) {
        const struct program *program = value;
        if (program->last_use < stalest_use) {
            stalest_use = program->last_use;
            stalest_key = key;
        }
    }
    g_hash_table_remove(shaders->programs, stalest_key);
}

static struct program *find_program(struct shaders *shaders, const char *name, const char *defines)
{
    g_autofree char *key = g_strconcat(name, "\n", defines, NULL);
    struct program *program = g_hash_table_lookup(shaders->programs, key);
    if (program) {
        program->last_use = ++shaders->uses;
        return program;
    }
    if (g_hash_table_size(shaders->programs) >= MOST_PROGRAMS)
        forget_stalest(shaders);
    program = g_new0(struct program, 1);
    program->last_use = ++shaders->uses;
    program->id = glCreateProgram();
    if (g_str_has_suffix(name, ".frag")) {
        g_autofree char *vertex = g_strdup_printf("%.*s.vert", (int)strcspn(name, "."), name);
        attach(program->id, GL_VERTEX_SHADER, embedded_find(embedded_shaders, vertex) ? vertex : "screen.vert",
               defines);
        attach(program->id, GL_FRAGMENT_SHADER, name, defines);
    } else {
        attach(program->id, GL_COMPUTE_SHADER, name, defines);
    }
    glLinkProgram(program->id);
    g_hash_table_insert(shaders->programs, g_steal_pointer(&key), program);
    return program;
}

static bool explain_failure(GLuint program, const char *name, struct error *err)
{
    char log[1024] = "";
    GLuint stages[2];
    GLsizei count;
    glGetAttachedShaders(program, 2, &count, stages);
    for (int i = 0; i < count && !strstr(log, "rror"); i++)
        glGetShaderInfoLog(stages[i], sizeof log, NULL, log);
    if (!strstr(log, "rror"))
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(err, "the graphics driver rejects the shader %s: %s", name, log);
}

static bool use_program(struct program *program, const char *name, struct error *err)
{
    if (!program->is_checked) {
        GLint linked;
        glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
        if (!linked)
            return explain_failure(program->id, name, err);
        program->is_checked = true;
    }
    glUseProgram(program->id);
    return true;
}

enum step shader_try(struct shaders *shaders, const char *name, const char *defines, struct error *err)
{
    struct program *program = find_program(shaders, name, defines);
    GLint complete = GL_TRUE;
    if (!program->is_checked && GLAD_GL_ARB_parallel_shader_compile)
        glGetProgramiv(program->id, GL_COMPLETION_STATUS_ARB, &complete);
    if (!complete)
        return STEP_WAITING;
    return use_program(program, name, err) ? STEP_DONE : STEP_FAILED;
}

bool shader_use(struct shaders *shaders, const char *name, const char *defines, struct error *err)
{
    return use_program(find_program(shaders, name, defines), name, err);
}

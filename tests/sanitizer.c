/* Linked into sanitized builds, so that leak checking reports our leaks and not the OpenGL drivers'. */
#include <dlfcn.h>

/* What a driver holds would look leaked once it was unloaded, and could no longer be suppressed by name. */
int dlclose(void *handle)
{
    (void)handle;
    return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void);
const char *__lsan_default_options(void);
/* NOLINTEND(bugprone-reserved-identifier) */

const char *__lsan_default_suppressions(void)
{
    /* Monado 25 loses 80 bytes with each swapchain destroyed, and libconfig the string at a syntax error. */
    return "leak:libEGL_mesa\nleak:libGLX_mesa\nleak:swrast_dri\nleak:libgallium\nleak:libopenxr_monado\n"
           "leak:strbuf_append\nleak:libconfig_yylex\n";
}

const char *__lsan_default_options(void)
{
    /* Up to GCC 13, the interceptor now and then misreads a driver's thread-local block, and the check crashes. */
    return "print_suppressions=0:intercept_tls_get_addr=0";
}

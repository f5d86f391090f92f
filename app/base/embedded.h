/* Files built into the program (cmake/embed.cmake). */
#pragma once

struct embedded_file {
    const char *name;        /* NULL ends a list */
    const char *start, *end; /* a zero byte follows the contents */
};

/* NULL if the list has no file of that name. */
const struct embedded_file *embedded_find(const struct embedded_file *list, const char *name);
/* The same for NAME.cfg. */
const struct embedded_file *embedded_find_config(const struct embedded_file *list, const char *name);
/* Each such NAME. The caller frees them with g_strfreev. */
char **embedded_config_names(const struct embedded_file *list);

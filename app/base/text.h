/* Text that came from users and files. Numbers always use a decimal point, whatever the locale. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* Valid UTF-8 in which control characters are replaced, so it cannot steer a terminal. The caller frees it. */
char *text_printable(const char *text);

/* A command for the user to paste into a shell, quoted where it must be. The caller frees it. */
char *text_shell_line(char *const *words);

/* A JSON string of any bytes; what is not UTF-8 is replaced. */
json_t *text_json(const char *text);
/* A JSON number, or null where it is not finite. */
json_t *number_json(double number);

/* Reads a finite number. With `rest` NULL it must fill the text; otherwise *rest is what follows it. */
bool number_parse(const char *text, double *number, const char **rest);

/* Reads a whole number of up to 64 bits that fills the text. `number` may be NULL. */
bool whole_parse(const char *text, int64_t *number);

struct number_text {
    char text[32];
};
/* The shortest text that reads back as exactly this number. */
struct number_text number_format(double number);
struct number_text number_format_float(float number);
struct number_text whole_format(int64_t number);

/* Reads exactly `count` whole numbers from 1 to `max`, with an x or a comma between them. */
bool sizes_parse(const char *text, int count, int max, int *sizes);

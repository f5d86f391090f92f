/* The files that are installed with the program, found from where it is now, so that the tree can be moved. */
#pragma once

/* `name` is relative to the program's own folder. The caller frees the result. */
char *installed_path(const char *name);

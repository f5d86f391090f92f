/* The OpenXR loader and runtimes print pages on standard error when there is no headset, and would do so at every
 * attempt to find one. Between these two calls such text is dropped, and the program's own lines are only delayed.
 * Setting XR_LOADER_DEBUG, as one does to debug the loader, lets everything through. */
#pragma once

struct hush {
    int real_fd, capture_fd; /* -1 where nothing is being held back */
};

struct hush hush_begin(void);
void hush_end(struct hush hush);

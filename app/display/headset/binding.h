/* Ties OpenXR to the window's GL context. This is the only part of the headset that knows the window system. */
#pragma once

#include "display/headset/runtime.h"

struct binding;

/* Binds the context that is current. NULL if that is not a GLX context. */
struct binding *binding_create(struct error *err);
void binding_destroy(struct binding *binding); /* Accepts NULL. */

bool binding_create_session(const struct binding *binding, const struct runtime *runtime, XrSession *session,
                            struct error *err);

/* Undoes what SteamVR is reported to leave behind: a context of its own current, and a stale GL error. */
void binding_restore(const struct binding *binding);

/* As runtime_check, for calls in which the runtime may use GL. */
bool binding_check(const struct binding *binding, XrResult result, const char *call, struct error *err);
#define BINDING_CALL(binding, err, function, ...) binding_check(binding, function(__VA_ARGS__), #function, err)

/* Copies a field to the GPU, a few planes at a time. */
#pragma once

#include "render/volume/volume.h"

enum step upload_advance(struct volume *volume, struct error *err);

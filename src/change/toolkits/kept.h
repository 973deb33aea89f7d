/* The private folder `kept` in cudaenv's home, for what would otherwise be lost. */
#pragma once

#include "base/error.h"

/* A free name there for a version of the file at `path`. */
const char *kept_place(Arena *arena, const char *home, const char *path);
/* Makes the folder of that place. */
bool kept_prepare(Arena *arena, const char *place, Error *err);

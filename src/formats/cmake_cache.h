/* Reads CMakeCache.txt, in which a build folder remembers how it was configured. */
#pragma once

#include "base/text.h"

#define CMAKE_CACHE_FILE "CMakeCache.txt"

/* An entry's value. NULL when it is absent, empty or "...-NOTFOUND", and for a NULL cache. */
const char *cmake_cache_get(Arena *arena, const char *cache, const char *name);

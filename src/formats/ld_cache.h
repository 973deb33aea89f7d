/* Reads glibc's /etc/ld.so.cache, as laid out in its sysdeps/generic/dl-cache.h. */
#pragma once

#include "base/text.h"

/* The paths listed for a library's name, in the loader's order. A damaged cache gives what can be read. */
TextList ld_cache_lookup(Arena *arena, Slice cache, const char *name);

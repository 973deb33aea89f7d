/* Windows' old 8.3 names, by which a program that knows only its code page can reach any folder. */
#pragma once

#include "base/text.h"

/* `path` itself where the volume keeps no such names, and on other systems. */
const char *short_path(Arena *arena, const char *path);

/* The version resource of a Windows program or library. */
#pragma once

#include "base/text.h"
#include "base/version.h"

/* All four parts. Unknown when the file has none, and on other systems. */
Version file_version(Arena *arena, const char *path);

/* Text files as people save them: UTF-8, or UTF-8 or UTF-16 with a byte order mark. */
#pragma once

#include "base/error.h"

/* Like fs_read, and gives UTF-8 without the mark. Line endings stay as they are. */
bool text_file_read(Arena *arena, const char *path, size_t limit, Slice *text, Error *err);

/* Reads a user's text file for editing, and gives it back in the encoding that it had. */
#pragma once

#include "base/error.h"
#include "model/action.h"

enum { USER_FILE_MAX_BYTES = 1 << 20 };

FileState user_file_read(Arena *arena, const char *path);
/* Fills in the text and the encoding. */
bool user_file_decode(Arena *arena, Slice bytes, FileState *file, Error *err);
/* Whether both files can be read, and hold the same bytes. */
bool files_are_same(Arena *arena, const char *one, const char *other);

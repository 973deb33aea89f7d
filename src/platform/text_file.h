/* Text files as people save them: UTF-8, or UTF-8 or UTF-16 with a byte order mark. */
#pragma once

#include "base/encoding.h"
#include "base/record.h"

/* Gives UTF-8 without the mark, which ends in a NUL if the bytes do. Line endings stay as they are. */
bool text_decode(Arena *arena, Slice bytes, Slice *text, Error *err);
/* fs_read, and then that. */
bool text_file_read(Arena *arena, const char *path, size_t limit, Slice *text, Error *err);
/* Fills a zeroed `record` from a file of JSON. An error has the path as its context. */
bool record_file_read(Arena *arena, const char *path, size_t limit, const RecordType *type, void *record,
                      Error *err);

/* The edge between our UTF-8 and Windows' UTF-16. */
#pragma once

#include "base/text.h"

#include <windows.h>

/* Both end in a NUL, and convert NULs within the length like any other character. */
wchar_t *wide_from_bytes(Arena *arena, Slice bytes, UINT code_page);
Slice utf8_from_units(Arena *arena, const wchar_t *units, size_t count);

wchar_t *wide_from_text(Arena *arena, const char *text);
const char *text_from_wide(Arena *arena, const wchar_t *wide);
/* The strings of a block in which an empty one follows the last. */
TextList texts_from_wide_block(Arena *arena, const wchar_t *block);

/* Absolute, with backslashes, and with the prefix that lifts the limit on length where that is needed. */
wchar_t *wide_path(Arena *arena, const char *path);
/* Without that prefix, which nvcc and cmd do not understand. */
const char *path_from_wide(Arena *arena, const wchar_t *path);

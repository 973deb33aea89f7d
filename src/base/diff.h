/* Which lines come and go between two texts. */
#pragma once

#include "base/text.h"

typedef struct {
    size_t line; /* where it starts in the later text, from 1 */
    TextList removed, added;
} Hunk;
typedef VEC(Hunk) Hunks;

/* Without their endings, empty ones included. NULL has none. */
TextList text_lines(Arena *arena, const char *text);
/* The fewest changes, unless thousands of lines differ: those become one hunk. */
Hunks diff_lines(Arena *arena, TextList before, TextList after);

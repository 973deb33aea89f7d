/* Merges settings into JSON with comments. Every byte that need not change stays, and what is added follows
 * the file's own indentation and line ends. */
#pragma once

#include "base/error.h"

#include <jansson.h>

typedef enum {
    MERGE_MISSING, /* adds what is absent, and leaves an array's existing items as they are */
    MERGE_OVER,    /* also replaces values that differ */
} MergeMode;

/* An array's items are told apart by their "name" or "label", and strings by what precedes any "=".
 * `text` is NULL for a new file. Gives NULL when it does not parse, or has another shape than `wanted`. */
const char *jsonc_merge(Arena *arena, const char *text, json_t *wanted, MergeMode mode, Error *err);

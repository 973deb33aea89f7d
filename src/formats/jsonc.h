/* Finds the values in JSON with comments and trailing commas, by their place in the text. */
#pragma once

#include "base/error.h"

enum { JSONC_MAX_DEPTH = 64 };

typedef enum { JSONC_NOTHING, JSONC_OBJECT, JSONC_ARRAY, JSONC_STRING, JSONC_OTHER } JsoncKind;

typedef struct JsoncValue JsoncValue;
struct JsoncValue {
    JsoncKind kind;
    size_t start, end;  /* its bytes */
    size_t entry;       /* where its key starts; `start` when it has none */
    size_t comma;       /* just past the comma that follows it, or 0 */
    const char *key;    /* decoded, as is the next */
    const char *string; /* NULL for other kinds */
    JsoncValue *first, *last, *next;
};

/* A text of only comments and blanks is JSONC_NOTHING. The error names the line. */
bool jsonc_scan(Arena *arena, const char *text, JsoncValue *root, Error *err);
/* The last member with this key, which is the one that editors obey, or NULL. */
const JsoncValue *jsonc_member(const JsoncValue *object, const char *key);
/* Past the blanks and comments that follow `at` on its line. */
size_t jsonc_skip_remarks(const char *text, size_t at);

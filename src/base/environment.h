/* A set of environment variables as a value. */
#pragma once

#include "base/text.h"

typedef struct {
    TextList entries; /* NAME=value */
    bool windows;     /* names ignore letter case, and lists are separated by ';' */
} Environment;

/* NULL when unset. */
const char *environment_get(const Environment *env, const char *name);
/* A copy with the variable set, or unset when `value` is NULL. */
Environment environment_with(Arena *arena, const Environment *env, const char *name, const char *value);
/* The non-empty entries of a search path such as PATH. */
TextList environment_list(Arena *arena, const Environment *env, const char *name);

/* Replaces each %NAME% that is set, once, as Windows does in a REG_EXPAND_SZ. */
const char *environment_expand(Arena *arena, const Environment *env, const char *text);

/* Conda's match specifications, as an index writes them: "cuda-version >=12.4,<12.5.0a0" or
 * "libcublas 12.4.5.8 he02047a_2". It orders numbers, and takes letters after them as a pre-release, which is
 * all that the packages we install use. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name;
    const char *versions, *build; /* NULL for any */
} CondaSpec;

CondaSpec conda_spec_parse(Arena *arena, const char *text);
/* A NULL build matches any. */
bool conda_spec_allows(const CondaSpec *spec, const char *version, const char *build);
int conda_version_compare(const char *a, const char *b);

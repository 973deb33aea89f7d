/* Remembers recent choices in the cache, each until a file that went into it changes. Every new shell makes
 * a choice, and making one afresh runs nvcc and each compiler. Failures here only cost that time. */
#pragma once

#include "facts/choice/lookup.h"

/* All that a choice depends on and that is known beforehand. */
const char *choice_cache_key(const ToolkitLookup *lookup, const char *wanted);
bool choice_cache_get(const ToolkitLookup *lookup, const char *key, Choice *choice);
/* `watched` are the files that it turned out to depend on as well. */
void choice_cache_put(const ToolkitLookup *lookup, const char *key, TextList watched, const Choice *choice);

/* Remembers recent choices in the cache, each until a file that went into it changes. Every new shell makes
 * a choice, and making one afresh runs nvcc and each compiler. Failures here only cost that time. */
#pragma once

#include "facts/choice/choose.h"

/* All that a choice depends on and that is known beforehand. */
const char *memory_key(const Chooser *chooser, const char *wanted);
bool memory_recall(const Chooser *chooser, const char *key, Choice *choice);
/* `watched` are the files that it turned out to depend on as well. */
void memory_keep(const Chooser *chooser, const char *key, TextList watched, const Choice *choice);

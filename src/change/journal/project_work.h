/* Whether a project that `new` made has been worked on since. */
#pragma once

#include "change/journal/journal.h"

/* A file of the project that was edited or added, or NULL; also for an entry of any other command. */
const char *project_work(Arena *arena, Entry *entry);

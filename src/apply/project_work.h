/* Whether a project that `new` made has been worked on since. */
#ifndef CUDAENV_APPLY_PROJECT_WORK_H
#define CUDAENV_APPLY_PROJECT_WORK_H

#include "apply/journal.h"

/* A file of the project that was edited or added, or NULL; also for an entry of any other command. */
const char *project_work(Arena *arena, Entry *entry);

#endif

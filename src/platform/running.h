/* The programs that are running. */
#pragma once

#include "base/text.h"

/* Another process that runs from one of these resolved folders, or has loaded a library from one, as "python
 * (process 4242)"; or NULL. Only an administrator sees into other users' processes. */
const char *running_from(Arena *arena, TextList folders);

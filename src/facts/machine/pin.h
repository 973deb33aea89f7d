/* Reads `.cuda-version`, with which a project pins its toolkit. */
#pragma once

#include "model/snapshot.h"

/* One version on a line of its own. Comments, blank lines and other tools' `name=value` lines are passed
 * over. */
Pin pin_parse(Arena *arena, const char *file, const char *text);

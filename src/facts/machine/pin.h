/* Reads `.cuda-version`, with which a project pins its toolkit. */
#pragma once

#include "facts/machine/machine.h"

/* One version on a line of its own. Comments, blank lines and other tools' `name=value` lines are passed
 * over. */
Pin pin_parse(Arena *arena, const char *file, const char *text);
/* The nearest from `folder` up, or NULL. */
Pin *pin_find(const Machine *machine, const char *folder);

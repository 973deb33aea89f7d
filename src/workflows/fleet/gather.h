/* Finds a fleet's files, and reads and judges them on every core. The only part of fleet/ that does I/O. */
#pragma once

#include "base/environment.h"
#include "rules/fleet/fleet.h"

enum { GATHER_MAX_DEPTH = 16 };

/* What the members live in. */
typedef VEC(Arena *) Gathered;

/* Fills in the members and the unreadable files. A place is a file, "-" for standard input, or a folder with
 * .json files at any depth. Fails only when there are too many. */
bool fleet_gather(Arena *arena, TextList places, Fleet *fleet, Gathered *memory, Error *err);
void gathered_free(Gathered memory);

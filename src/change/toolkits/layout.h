/* Where an archive's entries go in a toolkit, and which are refused. It touches no file. */
#pragma once

#include "base/error.h"
#include "facts/home/package.h"

enum { LAYOUT_MAX_NAME = 1024 };

/* Gives a relative path with forward slashes and no "..", or NULL in `*place` for an entry that a toolkit has
 * no use for. It fails for a name that would leave the toolkit, or that Windows would read as another. */
bool layout_place(Arena *arena, const Package *package, bool windows, const char *name, const char **place,
                  Error *err);
/* The target for the link called `name`, or NULL when the link is of no use in its new place. Every ".."
 * comes first in it, so it stays inside the toolkit however links chain, as long as no link is made inside
 * another. */
bool layout_link(Arena *arena, const Package *package, bool windows, const char *name, const char *target,
                 const char **new_target, Error *err);

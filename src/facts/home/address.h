/* Where a source is: an http or https address, or a folder. */
#pragma once

#include "base/error.h"

/* Gives a web address as it is, and a folder or file: address as an absolute path. NULL when it is neither.
 */
const char *address_parse(Arena *arena, const char *given, Error *err);
bool address_is_web(const char *address);
/* A query, which may be a signature, stays at the end. */
const char *address_join(Arena *arena, const char *base, const char *path);
/* Without user, password, token or query: the form in which an address is printed and stored. */
const char *address_shown(Arena *arena, const char *address);
/* Whether a path from an index stays under its source and needs no escaping. */
bool address_path_is_plain(const char *path);

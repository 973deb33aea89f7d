/* Path arithmetic that touches no file. A path that starts with a drive letter or two backslashes follows
 * Windows' rules on every system, since a Linux machine judges Windows hosts. */
#pragma once

#include "base/text.h"

bool path_is_windows(const char *path);
bool path_is_absolute(const char *path);

/* Write `tail` with forward slashes; they become backslashes under a Windows `folder`. */
const char *path_join(Arena *arena, const char *folder, const char *tail);
/* `path` itself when it is absolute, and otherwise that path from `folder`. */
const char *path_from(Arena *arena, const char *folder, const char *path);
/* The parent of a root is that root, and of a bare name ".". */
const char *path_parent(Arena *arena, const char *path);
/* What follows the last separator. */
const char *path_name(const char *path);
/* ".cu" or ".cpp", in lower case; "" when it has none. */
const char *path_extension(Arena *arena, const char *path);
/* Drops ".", "name/.." and repeated or final separators, without looking at links. */
const char *path_clean(Arena *arena, const char *path);

/* These compare cleaned paths, ignore letter case on Windows, and are false for NULL. */
bool path_equals(Arena *arena, const char *a, const char *b);
bool path_is_within(Arena *arena, const char *path, const char *folder);
bool path_list_has(Arena *arena, TextList paths, const char *path);

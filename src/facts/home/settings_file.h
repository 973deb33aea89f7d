/* Parses a settings file: lines of `name = value`, and comments that start with '#'. */
#pragma once

#include "facts/home/settings.h"

/* Sets what the text names and leaves the rest. A relative path starts at `folder`, and one that begins with
 * "~/" at `user_folder`, which may be NULL. */
bool settings_file_parse(Arena *arena, const char *text, const char *folder, const char *user_folder,
                         Settings *settings, Error *err);

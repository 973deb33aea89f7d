/* A project may be a stranger's, so its links must not steer what is written for it. */
#pragma once

#include "model/action.h"

/* As user_file_read, with a problem when a link leads `path` out of `folder` or into a .git folder. The links
 * in the user's own folder are theirs, and may lead anywhere. */
FileState project_file_read(Arena *arena, const char *folder, const char *path);

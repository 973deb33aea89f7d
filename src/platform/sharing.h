/* A folder that several users work in, and what each of them keeps private there. */
#pragma once

#include "base/text.h"

/* Where this user's private folder `name` is, or would be made, in `parent`. The first user has the plain
 * name, and each other one NAME-USER. */
const char *sharing_private_folder(Arena *arena, const char *parent, const char *name);
/* When a group may write in `parent`, gives it this user's rights to `name` there and to all below, whatever
 * the umask was. Subfolders that are shared already are not entered. On Windows, rights are inherited. */
void sharing_open_to_group(const char *parent, const char *name);

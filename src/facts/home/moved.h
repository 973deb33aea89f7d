/* Where things are now, after cudaenv's home was moved or restored in another place. */
#pragma once

#include "base/text.h"

/* `path` with the folder `from` exchanged for `to`; NULL when it is not within that, or either is NULL. */
const char *moved_path(Arena *arena, const char *path, const char *from, const char *to);
/* The user's folder that holds `home` in the usual place, or NULL. */
const char *moved_user_folder(Arena *arena, const char *home);
/* A folder that was recorded while the home was `old_home`: its new place if it came along, or else itself.
 */
const char *moved_folder(Arena *arena, const char *folder, const char *old_home, const char *home);

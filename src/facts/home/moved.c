#include "facts/home/moved.h"

#include "base/path.h"
#include "base/pattern.h"
#include "platform/fs.h"

#include <string.h>

const char *moved_path(Arena *arena, const char *path, const char *from, const char *to) {
    if (!to || !path_is_within(arena, path, from)) return NULL;
    const char *rest = path_clean(arena, path) + strlen(path_clean(arena, from));
    rest += strspn(rest, path_is_windows(path) ? "/\\" : "/");
    return *rest ? path_join(arena, to, rest) : to;
}

const char *moved_user_folder(Arena *arena, const char *home) {
    return pattern_capture(arena, "\\A(.+)(?:/\\.local/share/|(?i:\\\\AppData\\\\Local\\\\))cudaenv\\z",
                           home);
}

const char *moved_folder(Arena *arena, const char *folder, const char *old_home, const char *home) {
    if (!old_home || path_equals(arena, old_home, home)) return folder;
    /* What moved is the home, or a folder above it under which the way to the home is the same. */
    for (const char *from = old_home, *to = home; !text_equals(from, path_parent(arena, from));
         from = path_parent(arena, from), to = path_parent(arena, to)) {
        const char *now = moved_path(arena, folder, from, to);
        if (now) return fs_info(now).kind == FILE_FOLDER ? now : folder;
        if (!text_equals(path_name(from), path_name(to))) break;
    }
    return folder;
}

#include "change/journal/project_file.h"

#include "base/path.h"
#include "base/pattern.h"
#include "change/journal/former_home.h"
#include "change/journal/user_file.h"
#include "facts/home/moved.h"
#include "platform/fs.h"

static const char *link_problem(Arena *arena, const char *project, const char *path) {
    const char *real = NULL;
    for (; !(real = fs_real_path(arena, path)); path = path_parent(arena, path)) {
        if (fs_read_link(arena, path))
            return text_format(arena, "%s is a link that leads nowhere", path_name(path));
        if (text_equals(path, path_parent(arena, path))) return NULL;
    }
    const char *inner = moved_path(arena, real, project, "/");
    if (!inner) return text_format(arena, "a link leads it out of the project, to %s", real);
    return pattern_matches("(?i)[/\\\\]\\.git(?:[/\\\\]|\\z)", inner) ? "a link leads it into .git" : NULL;
}

FileState project_file_read(Arena *arena, const char *folder, const char *path) {
    FileState file = user_file_read(arena, path);
    const char *project = fs_real_path(arena, folder), *user = current_user_folder(arena);
    if (project && !file.problem && !(user && path_equals(arena, project, fs_real_path(arena, user))))
        file.problem = link_problem(arena, project, path);
    return file;
}

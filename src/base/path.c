#include "base/path.h"

#include <string.h>

static bool has_drive(const char *path) {
    char letter = (char)(path[0] | 0x20);
    return letter >= 'a' && letter <= 'z' && path[1] == ':' && (path[2] == '\\' || path[2] == '/');
}

bool path_is_windows(const char *path) {
    return has_drive(path) || text_starts_with(path, "\\\\");
}

static size_t root_length(const char *path) {
    if (path_is_windows(path)) return has_drive(path) ? 3 : 2;
    return path[0] == '/';
}

bool path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

static const char *separators_of(const char *path) {
    return path_is_windows(path) ? "\\/" : "/";
}

const char *path_join(Arena *arena, const char *folder, const char *tail) {
    bool windows = path_is_windows(folder);
    bool separated = !*folder || strchr(separators_of(folder), folder[strlen(folder) - 1]);
    const char *joined = text_format(arena, "%s%s%s", folder, separated ? "" : "/", tail);
    return windows ? text_replace(arena, joined, "/", "\\") : joined;
}

const char *path_from(Arena *arena, const char *folder, const char *path) {
    return path_is_absolute(path) ? path : path_join(arena, folder, path);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path), *separators = separators_of(path);
    while (name > path && !strchr(separators, name[-1])) name--;
    return name;
}

const char *path_parent(Arena *arena, const char *path) {
    size_t len = (size_t)(path_name(path) - path), root = root_length(path);
    while (len > root && strchr(separators_of(path), path[len - 1])) len--;
    return len ? slice_copy(arena, (Slice){path, len}) : ".";
}

const char *path_clean(Arena *arena, const char *path) {
    size_t root = root_length(path);
    TextList parts = text_split(arena, path + root, separators_of(path)), kept = {0};
    VEC_EACH (const Text, part, parts) {
        bool up = text_equals(*part, "..");
        if (up && kept.len && !text_equals(kept.items[kept.len - 1], "..")) kept.len--;
        else if (up ? root == 0 : !text_equals(*part, ".")) VEC_PUSH(arena, kept, *part);
    }
    return text_or(path_join(arena, slice_copy(arena, (Slice){path, root}), text_join(arena, kept, "/")),
                   ".");
}

static const char *comparable(Arena *arena, const char *path) {
    const char *clean = path_clean(arena, path);
    return path_is_windows(clean) ? text_lower(arena, clean) : clean;
}

bool path_equals(Arena *arena, const char *a, const char *b) {
    return a && b && text_equals(comparable(arena, a), comparable(arena, b));
}

bool path_list_has(Arena *arena, TextList paths, const char *path) {
    VEC_EACH (const Text, each, paths)
        if (path_equals(arena, *each, path)) return true;
    return false;
}

bool path_is_within(Arena *arena, const char *path, const char *folder) {
    if (!path || !folder) return false;
    return text_starts_with(path_join(arena, comparable(arena, path), ""),
                            path_join(arena, comparable(arena, folder), ""));
}

const char *path_extension(Arena *arena, const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? text_lower(arena, dot) : "";
}

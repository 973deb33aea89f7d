#include "change/toolkits/layout.h"

#include "base/pattern.h"

#include <string.h>

static bool refuse(Arena *arena, const char *name, const char *why, Error *err) {
    return error_set(err, ERR_FAILED, "its entry '%s' %s", text_shorten(arena, name, 200), why);
}

static bool is_rooted(const char *name) {
    return *name == '/' || strchr(name, '\\') || (*name && name[1] == ':');
}

static bool check_name(Arena *arena, const char *name, TextList parts, bool windows, Error *err) {
    static const char ODD_ON_WINDOWS[] =
        "(?i)[\\x01-\\x1f:*?\"<>|]|[ "
        ".](?:/|\\z)|(?:\\A|/)(?:con|prn|aux|nul|com\\d|lpt\\d|conin\\$|conout\\$) *(?:[./]|\\z)";
    if (is_rooted(name) || text_list_has(parts, ".."))
        return refuse(arena, name, "leads outside the toolkit", err);
    if (windows && pattern_matches(ODD_ON_WINDOWS, text_join(arena, parts, "/")))
        return refuse(arena, name, "is no safe name on Windows", err);
    return true;
}

static TextList parts_of(Arena *arena, const char *path) {
    TextList all = text_split(arena, path, "/"), parts = {0};
    VEC_EACH (const Text, part, all)
        if (!text_equals(*part, ".")) VEC_PUSH(arena, parts, *part);
    return parts;
}

static const char *join_from(Arena *arena, TextList parts, size_t first) {
    return first < parts.len ? text_join(arena, (TextList){parts.items + first, parts.len - first, 0}, "/")
                             : "";
}

static const char *licence_place(Arena *arena, const Package *package, const char *file) {
    return text_format(arena, "licenses/%s/%s", package->name, file);
}

/* nvcc links from lib/x64 or lib/arm64, and Path leads to bin. Conda, and NVIDIA's early zips, have both
 * kinds of file directly in lib. */
static const char *windows_place(Arena *arena, const Package *package, const char *path) {
    const char *name =
        package->folder ? NULL : pattern_capture(arena, "(?i)\\Alib/([^/]+\\.(?:lib|dll))\\z", path);
    if (!name) return path;
    if (pattern_matches("(?i)\\.dll\\z", name)) return text_format(arena, "bin/%s", name);
    return text_format(arena, "lib/%s/%s",
                       pattern_matches("\\bwin(?:dows)?-arm64\\b", package->path) ? "arm64" : "x64", name);
}

static const char *nvidia_place(Arena *arena, const Package *package, bool windows, TextList parts) {
    const char *path = join_from(arena, parts, 1);
    if (parts.len == 2 && text_starts_with(path, "LICENSE")) return licence_place(arena, package, path);
    /* lib64 becomes a link to lib. */
    if (text_equals(path, "lib64") || text_starts_with(path, "lib64/"))
        return text_format(arena, "lib%s", path + 5);
    return windows ? windows_place(arena, package, path) : path;
}

/* Conda keeps headers and libraries in targets/NAME, and on Windows everything in Library. */
static const char *conda_place(Arena *arena, const Package *package, bool windows, TextList parts) {
    const char *path = join_from(arena, parts, 0);
    if (text_starts_with(path, "info/licenses/"))
        return licence_place(arena, package, join_from(arena, parts, 2));
    if (text_equals(path, "info") || text_starts_with(path, "info/") || text_starts_with(path, "etc/conda/"))
        return NULL;
    if (package->kind == PACKAGE_COMPILER || !parts.len) return path;
    if (text_equals(parts.items[0], "targets")) return join_from(arena, parts, 2);
    if (!windows || !text_equals(parts.items[0], "Library")) return path;
    return windows_place(arena, package, join_from(arena, parts, 1));
}

/* The top of the toolkit is "". */
static const char *place_of(Arena *arena, const Package *package, bool windows, TextList parts) {
    const char *place = package->kind == PACKAGE_NVIDIA ? nvidia_place(arena, package, windows, parts)
                                                        : conda_place(arena, package, windows, parts);
    return place && package->folder && !text_starts_with(place, "licenses/")
               ? text_format(arena, "%s%s%s", package->folder, *place ? "/" : "", place)
               : place;
}

bool layout_place(Arena *arena, const Package *package, bool windows, const char *name, const char **place,
                  Error *err) {
    if (strlen(name) > LAYOUT_MAX_NAME)
        return refuse(arena, name, "has a name past the limit of 1024 bytes", err);
    TextList parts = parts_of(arena, name);
    if (!check_name(arena, name, parts, windows, err)) return false;
    *place = text_or(place_of(arena, package, windows, parts), NULL);
    if (text_equals(*place, package->folder)) *place = NULL;
    return true;
}

bool layout_link(Arena *arena, const Package *package, bool windows, const char *name, const char *target,
                 const char **new_target, Error *err) {
    static const char LEAVES[] = "is a link that leads outside the toolkit";
    const char *place = NULL;
    *new_target = NULL;
    if (!layout_place(arena, package, windows, name, &place, err)) return false;
    if (is_rooted(target) || strlen(target) > LAYOUT_MAX_NAME) return refuse(arena, name, LEAVES, err);
    TextList reached = parts_of(arena, name), steps = parts_of(arena, target);
    size_t top = package->kind == PACKAGE_NVIDIA;
    if (reached.len <= top) return refuse(arena, name, LEAVES, err);
    reached.len--;
    VEC_EACH (const Text, step, steps) {
        if (!text_equals(*step, "..")) VEC_PUSH(arena, reached, *step);
        else if (reached.len-- == top) return refuse(arena, name, LEAVES, err);
    }
    if (!check_name(arena, name, reached, windows, err)) return false;
    const char *goal = place_of(arena, package, windows, reached);
    /* Conda's links between its two layouts now lead to themselves. */
    if (!place || !goal || text_equals(place, goal)) return true;
    TextList from = parts_of(arena, place), to = parts_of(arena, goal), way = {0};
    size_t shared = 0;
    while (shared + 1 < from.len && shared < to.len && text_equals(from.items[shared], to.items[shared]))
        shared++;
    for (size_t i = shared + 1; i < from.len; i++) VEC_PUSH(arena, way, "..");
    for (size_t i = shared; i < to.len; i++) VEC_PUSH(arena, way, to.items[i]);
    *new_target = text_or(text_join(arena, way, "/"), ".");
    return true;
}

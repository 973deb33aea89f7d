#include "facts/machine/toolkit.h"

#include "base/pattern.h"

static const char *guard_before(Arena *arena, const char *header, const char *message) {
    return pattern_capture(
        arena,
        text_format(arena, "^[ \\t]*+#[ \\t]*+(?:el)?if\\b(.*+)\\s++#[ \\t]*+error\\b.{0,20}%s", message),
        header);
}

/* The highest value of `macro` that gets past "macro > N" or "macro >= N"; -1 when there is no such test. */
static int highest_allowed(Arena *arena, const char *guard, const char *macro) {
    int above = pattern_int(arena, text_format(arena, "%s\\s*>\\s*(\\d+)", macro), guard, -1);
    return above >= 0 ? above
                      : pattern_int(arena, text_format(arena, "%s\\s*>=\\s*(\\d+)", macro), guard, 0) - 1;
}

static int compared_with(Arena *arena, const char *guard, const char *macro, const char *sign) {
    return pattern_int(arena, text_format(arena, "%s\\s*%s\\s*(\\d+)", macro, sign), guard, -1);
}

static Version version_of(Arena *arena, int major, int minor) {
    if (major < 0) return (Version){0};
    return minor < 0 ? version_parse(text_format(arena, "%d", major)) : version_make(major, minor);
}

static Version msvc_version(Arena *arena, int msc_ver) {
    return msc_ver < 0 ? (Version){0}
                       : version_parse(text_format(arena, "%d.%02d", msc_ver / 100, msc_ver % 100));
}

VersionRange host_config_range(Arena *arena, const char *header, CompilerKind kind) {
    VersionRange range = {0};
    if (kind == COMPILER_GCC) {
        const char *guard = guard_before(arena, header, "unsupported GNU version");
        range.max = version_of(arena, highest_allowed(arena, guard, "__GNUC__"),
                               highest_allowed(arena, guard, "__GNUC_MINOR__"));
    } else if (kind == COMPILER_CLANG) {
        const char *guard = guard_before(arena, header, "unsupported clang version");
        range.min = version_of(arena, compared_with(arena, guard, "__clang_major__", "<"),
                               compared_with(arena, guard, "__clang_minor__", "<"));
        range.max = version_of(arena, highest_allowed(arena, guard, "__clang_major__"), -1);
    } else if (kind == COMPILER_MSVC) {
        const char *guard = guard_before(arena, header, "unsupported Microsoft Visual Studio version");
        range.min = msvc_version(arena, compared_with(arena, guard, "_MSC_VER", "<"));
        range.max = msvc_version(arena, highest_allowed(arena, guard, "_MSC_VER"));
    }
    return range;
}

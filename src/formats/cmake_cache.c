#include "formats/cmake_cache.h"

#include "base/pattern.h"

const char *cmake_cache_get(Arena *arena, const char *cache, const char *name) {
    /* The type may be left out, and single quotes keep a value's outer spaces. The last entry counts. */
    TextList values = pattern_capture_all(
        arena, text_format(arena, "^[ \\t]*\\Q%s\\E(?::\\w*)?=(?|'(.*)'|(.*?))[ \\t]*$", name), cache);
    const char *value = values.len ? values.items[values.len - 1] : NULL;
    return text_ends_with(value, "NOTFOUND") ? NULL : text_or(value, NULL);
}

#include "model/jetson.h"

#include "base/pattern.h"

const char *jetson_release(Arena *arena, const char *text) {
    const char *major = pattern_capture(arena, "# R(\\d+)", text);
    const char *revision = pattern_capture(arena, "REVISION: ([\\d.]+)", text);
    return major ? text_format(arena, "%s.%s", major, text_or(revision, "0")) : NULL;
}

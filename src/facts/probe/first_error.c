#include "facts/probe/build.h"

#include "base/pattern.h"

const char *build_first_error(Arena *arena, const char *output) {
    const char *line =
        pattern_capture(arena,
                        "(?i)^(?!.*\\bwarning\\b.*\\berror\\b).*(?:\\berror\\b|\\bfatal\\b|not found|cannot "
                        "|undefined reference|no such file|permission denied).*",
                        output);
    line = text_or(line, pattern_capture(arena, "\\S.*", output));
    return line ? text_shorten(arena, text_trim(arena, line), 600) : NULL;
}

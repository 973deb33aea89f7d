#include "model/uncertain_text.h"

#include <string.h>

bool is_known(const char *text) {
    return text && !strchr(text, UNKNOWN[0]);
}

bool is_certain(const char *text) {
    return text && !strpbrk(text, UNKNOWN MAYBE);
}

const char *without_maybe(Arena *arena, const char *text) {
    return text_contains(text, MAYBE) ? text_replace(arena, text, MAYBE, "") : text;
}

const char *as_maybe(Arena *arena, const char *text) {
    static const char SEPARATORS[] = " \t\n;";
    Buffer marked = {.arena = arena};
    while (*text) {
        size_t gap = strspn(text, SEPARATORS), len = strcspn(text + gap, SEPARATORS);
        buffer_add_slice(&marked, (Slice){text, gap});
        if (len && text[gap] != MAYBE[0]) buffer_add(&marked, MAYBE);
        buffer_add_slice(&marked, (Slice){text + gap, len});
        text += gap + len;
    }
    return buffer_text(&marked);
}

const char *either_value(Arena *arena, const char *before, const char *after, const char *separator) {
    size_t len = strlen(before);
    if (text_equals(before, after)) return before;
    if (text_starts_with(after, before) && (!len || strchr(" ;", after[len])))
        return text_format(arena, "%s%s", before, as_maybe(arena, after + len));
    return text_format(arena, "%s%s%s", as_maybe(arena, before), *after ? separator : "",
                       as_maybe(arena, after));
}

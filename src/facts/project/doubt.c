#include "facts/project/doubt.h"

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

Truth truth_not(Truth a) {
    return a == TRUTH_UNKNOWN ? a : truth_of(a == TRUTH_NO);
}

Truth truth_and(Truth a, Truth b) {
    return a == TRUTH_NO || b == TRUTH_NO ? TRUTH_NO : a == b ? a : TRUTH_UNKNOWN;
}

Truth truth_or(Truth a, Truth b) {
    return truth_not(truth_and(truth_not(a), truth_not(b)));
}

Truth branch_taken(Branches *branches, Truth condition) {
    Truth taken = truth_and(truth_not(branches->any_taken), condition);
    branches->any_taken = truth_or(branches->any_taken, condition);
    return taken;
}

bool is_one_of(const char *word, const char *list) {
    size_t len = word ? strlen(word) : 0;
    for (const char *at = list; len && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (!at[len] || at[len] == ' ')) return true;
    return false;
}

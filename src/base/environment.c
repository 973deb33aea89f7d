#include "base/environment.h"

#include <string.h>

static const char *value_if_named(const Environment *env, const char *entry, const char *name) {
    char own_name[256] = "";
    size_t len = strlen(name);
    if (len >= sizeof own_name || strcspn(entry, "=") != len || !entry[len]) return NULL;
    memcpy(own_name, entry, len);
    bool same = env->windows ? text_equals_nocase(own_name, name) : text_equals(own_name, name);
    return same ? entry + len + 1 : NULL;
}

const char *environment_get(const Environment *env, const char *name) {
    VEC_EACH (const Text, entry, env->entries) {
        const char *value = value_if_named(env, *entry, name);
        if (value) return value;
    }
    return NULL;
}

Environment environment_with(Arena *arena, const Environment *env, const char *name, const char *value) {
    Environment changed = {.windows = env->windows};
    VEC_EACH (const Text, entry, env->entries)
        if (!value_if_named(env, *entry, name)) VEC_PUSH(arena, changed.entries, *entry);
    if (value) VEC_PUSH(arena, changed.entries, text_format(arena, "%s=%s", name, value));
    return changed;
}

TextList environment_list(Arena *arena, const Environment *env, const char *name) {
    const char *value = text_or(environment_get(env, name), "");
    /* On Windows an entry may stand in quotes. */
    return env->windows ? text_split(arena, text_replace(arena, value, "\"", ""), ";")
                        : text_split(arena, value, ":");
}

const char *environment_expand(Arena *arena, const Environment *env, const char *text) {
    Buffer expanded = {.arena = arena};
    for (const char *open = strchr(text, '%'); open && strchr(open + 1, '%'); open = strchr(text, '%')) {
        const char *close = strchr(open + 1, '%');
        const char *name = text_between(arena, open + 1, close);
        const char *value = *name ? environment_get(env, name) : NULL;
        buffer_add_slice(&expanded, (Slice){text, (size_t)((value ? open : close) - text)});
        if (value) buffer_add(&expanded, value);
        text = value ? close + 1 : close;
    }
    buffer_add(&expanded, text);
    return buffer_text(&expanded);
}

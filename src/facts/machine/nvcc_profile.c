#include "facts/machine/nvcc_profile.h"

#include "base/environment.h"
#include "base/path.h"

#include <string.h>

/* A real profile has a dozen lines of under 200 bytes. */
enum { MAX_LINES = 256, MAX_VALUE = 16 * 1024 };

static const char *expand(Arena *arena, const Environment *variables, const char *text) {
    Buffer value = {.arena = arena};
    for (const char *start = strstr(text, "$("); start && value.len < MAX_VALUE; start = strstr(text, "$(")) {
        const char *end = strchr(start, ')');
        if (!end) break;
        buffer_add_slice(&value, (Slice){text, (size_t)(start - text)});
        buffer_add(&value, text_or(environment_get(variables, text_between(arena, start + 2, end)), ""));
        text = end + 1;
    }
    buffer_add(&value, text);
    return buffer_text(&value);
}

/* NAME = sets, NAME ?= sets when unset, NAME += puts in front and NAME =+ puts behind. */
static void assign(Arena *arena, Environment *variables, const char *line) {
    size_t name_len = strcspn(line, " \t=+?#");
    const char *name = slice_copy(arena, (Slice){line, name_len}),
               *sign = line + name_len + strspn(line + name_len, " \t");
    bool prepend = text_starts_with(sign, "+="), append = text_starts_with(sign, "=+"),
         if_unset = text_starts_with(sign, "?=");
    if (!name_len || !(prepend || if_unset || *sign == '=')) return;
    const char *old = environment_get(variables, name);
    const char *value =
        expand(arena, variables, text_trim(arena, sign + (prepend || append || if_unset ? 2 : 1)));
    if (old && if_unset) return;
    if (old && (prepend || append))
        value = text_format(arena, "%s%s", prepend ? value : old, prepend ? old : value);
    if (strlen(value) < MAX_VALUE) *variables = environment_with(arena, variables, name, value);
}

TextList nvcc_option_values(Arena *arena, TextList words, const char *short_name, const char *long_name) {
    TextList values = {0};
    for (size_t i = 0; i < words.len; i++) {
        const char *word = words.items[i];
        const char *name = text_starts_with(word, long_name)    ? long_name
                           : text_starts_with(word, short_name) ? short_name
                                                                : NULL;
        if (!name) continue;
        const char *rest = word + strlen(name);
        if (*rest == '=') VEC_PUSH(arena, values, rest + 1);
        else if (*rest && strlen(name) == 2) VEC_PUSH(arena, values, rest);
        else if (!*rest && i + 1 < words.len) VEC_PUSH(arena, values, words.items[++i]);
    }
    return values;
}

static TextList cleaned(Arena *arena, TextList paths) {
    VEC_EACH (Text, path, paths) *path = path_clean(arena, *path);
    return paths;
}

static TextList folders_of(Arena *arena, const Environment *variables, const char *name, const char *option) {
    return cleaned(
        arena, nvcc_option_values(arena, text_words(arena, environment_get(variables, name)), option, NULL));
}

NvccProfile nvcc_profile_parse(Arena *arena, const char *text, const char *here, const char *target) {
    Environment variables = {.windows = path_is_windows(here)};
    const char *const BUILT_IN[][2] = {
        {"_HERE_", here},          {"_THERE_", here},        {"_SPACE_", " "},
        {"_NVVM_BRANCH_", "nvvm"}, {"_TARGET_DIR_", target}, {"_TARGET_SIZE_", *target ? "" : "64"},
    };
    for (size_t i = 0; i < COUNT_OF(BUILT_IN); i++)
        variables = environment_with(arena, &variables, BUILT_IN[i][0], BUILT_IN[i][1]);
    TextList lines = text_split(arena, text, "\r\n");
    for (size_t i = 0; i < lines.len && i < MAX_LINES; i++)
        assign(arena, &variables, text_trim(arena, lines.items[i]));
    return (NvccProfile){
        .programs = cleaned(arena, environment_list(arena, &variables, "PATH")),
        .includes = folders_of(arena, &variables, "INCLUDES", "-I"),
        .libraries = folders_of(arena, &variables, "LIBRARIES", "-L"),
        .cicc = environment_get(&variables, "CICC_PATH"),
        .libdevice = environment_get(&variables, "NVVMIR_LIBRARY_DIR"),
    };
}
